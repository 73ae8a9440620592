//! The real page in a browser, with its worker's code at the other end of a channel.
#![cfg(target_arch = "wasm32")]

use js_sys::{Function, JSON, Promise, Reflect};
use serde_json::{Value, json};
use splitscope_web::element::Scope;
use splitscope_web::worker::serve_page;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, HtmlElement, MessageChannel};

wasm_bindgen_test_configure!(run_in_browser);

struct Page {
    scope: Scope,
    root: Element,
}

impl Page {
    async fn with(scenario: Value) -> Self {
        let document = web_sys::window().unwrap().document().unwrap();
        let root = document.create_element("div").unwrap();
        document.body().unwrap().append_child(&root).unwrap();
        let spawn = Closure::<dyn Fn() -> JsValue>::new(|| {
            let channel = MessageChannel::new().unwrap();
            serve_page(channel.port2()).unwrap();
            channel.port1().start();
            let port = JsValue::from(channel.port1());
            Reflect::set(
                &port,
                &"terminate".into(),
                &Reflect::get(&port, &"close".into()).unwrap(),
            )
            .unwrap();
            port
        });
        let host: HtmlElement = root.clone().unchecked_into();
        host.set_lang("en");
        let runtime = Function::new_with_args("spawn", "return { spawn, moved() {} }");
        let runtime = runtime.call1(&JsValue::NULL, &spawn.into_js_value()).unwrap();
        let scope = Scope::new(host, root.clone(), runtime.unchecked_into());
        answer(scope.load(js(&scenario))).await.unwrap();
        Self { scope, root }
    }

    fn texts(&self, selector: &str) -> Vec<String> {
        let found = self.root.query_selector_all(selector).unwrap();
        (0..found.length()).map(|index| found.get(index).unwrap().text_content().unwrap()).collect()
    }

    async fn step(&self, size: &str, count: i32) -> Result<Value, String> {
        answer(self.scope.step(size.into(), count.into())).await
    }
}

fn js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

async fn answer(promise: Promise) -> Result<Value, String> {
    match JsFuture::from(promise).await {
        Ok(value) => {
            Ok(serde_json::from_str(&JSON::stringify(&value).unwrap().as_string().unwrap())
                .unwrap())
        }
        Err(error) => Err(error.unchecked_into::<js_sys::Error>().message().into()),
    }
}

fn two_splits() -> Value {
    json!({"files": [{"path": "a.txt", "text": "one two\nthree four\nfive\n"}], "conf": {"dfs.blocksize": 12}})
}

#[wasm_bindgen_test]
async fn a_click_on_the_main_button_shows_the_first_record() {
    let page = Page::with(two_splits()).await;
    page.root.query_selector(".primary").unwrap().unwrap().unchecked_into::<HtmlElement>().click();
    assert_eq!(page.step("into", 0).await.unwrap()["value"], "one two");
    assert_eq!(page.texts(".records tr.current .data"), ["0", "one two"]);
    assert_eq!(page.texts(".frame.current b"), ["Mapper"]);
}

#[wasm_bindgen_test]
async fn stepping_and_seeking_agree() {
    let page = Page::with(two_splits()).await;
    let stepped = page.step("record", 3).await.unwrap();
    assert_eq!([&stepped["task"], &stepped["record"], &stepped["key"]], [1, 0, 19]);
    let drawn = page.texts(".work");
    assert_eq!(page.step("record", -1).await.unwrap()["key"], 8);
    assert_eq!(answer(page.scope.seek(js(&json!({"task": 1, "record": 0})))).await, Ok(stepped));
    assert_eq!(page.texts(".work"), drawn);
}

#[wasm_bindgen_test]
async fn the_report_is_plain_objects_with_exact_offsets() {
    let page =
        Page::with(json!({"files": [{"path": "a", "base64": "/wo="}], "job": "merge-files"})).await;
    let report = answer(page.scope.report()).await.unwrap();
    assert_eq!(report["tasks"][0]["records"], json!([[0, {"base64": "/w=="}]]));
    assert_eq!(report["output"], json!({"part-r-00000": {"base64": "/wo="}}));
}

#[wasm_bindgen_test]
async fn a_wrong_call_is_rejected_with_its_cause_and_moves_nothing() {
    let page = Page::with(two_splits()).await;
    let before = page.step("record", 1).await;
    assert!(page.step("sideways", 1).await.unwrap_err().contains("sideways"));
    assert!(
        answer(page.scope.seek(js(&json!({"task": 0})))).await.unwrap_err().contains("seek.record")
    );
    assert!(answer(page.scope.seek(js(&json!({"task": 0, "record": 2})))).await.is_err());
    assert!(answer(page.scope.load(js(&json!({"version": 3})))).await.unwrap_err().contains('3'));
    assert_eq!(page.step("into", 0).await, before);
}
