// Defines <split-scope>. All that it shows is done in Rust (src/web); this is what Rust cannot be:
// a class that extends HTMLElement, the script that starts the wasm, and their ties to the browser.
//
// tools/pack/pack.mjs fills in PACKED, a function that gives the wasm and its glue, and PARTS, those
// parts (src/web/parts.rs) that are not to be fetched. Until then, as under `trunk serve`, the wasm
// is whole, and it and its glue are files beside this one.
/**
 * @typedef {{ glue: () => any, wasm: BufferSource, unpack?: (digits: string) => Promise<ArrayBuffer> }} Code
 * @typedef {Record<string, string>} Part  Packed items: `wasm`, and catalogues by their language.
 */
(function splitscope(/** @type {(() => Promise<Code>) | undefined} */ packed, /** @type {Record<string, Part>} */ parts) {
  "use strict";
  // Site generators also run their pages' imports outside a browser.
  if (typeof customElements === "undefined" || customElements.get("split-scope")) return;

  /**
   * @typedef {object} Scope  See src/web/element.rs.
   * @property {(name: string, value: string | null) => void} set
   * @property {(json: Uint8Array | undefined) => Promise<unknown>} open
   * @property {(link: string) => Record<string, string> | undefined} settings
   * @property {(link: string) => Promise<unknown>} unpack
   * @property {(entry: number) => void} travel
   * @property {(url: string, reason?: string) => void} unreachable
   * @property {(scenario: unknown) => Promise<unknown>} load
   * @property {() => Promise<unknown>} report
   * @property {(size: unknown, count: unknown) => Promise<unknown>} step
   * @property {(place: unknown) => Promise<unknown>} seek
   * @property {() => void} resized
   * @property {() => void} free
   *
   * @typedef {object} Browser  What src/web asks of the browser.
   * @property {(part: string) => boolean} has
   * @property {(part: string, done: (isIn: boolean) => void) => void} fetch
   * @property {() => string} site  The address that links lead to.
   * @property {() => string} script  The address of this script.
   * @property {(selector: string) => boolean} copy
   * @property {(svg: string, done: (png?: Uint8Array) => void) => void} png
   * @property {(done: (script?: Uint8Array) => void) => void} source  This script, with its wasm.
   * @property {(fragment: string) => number} push  Gives the id of a new entry in the history.
   * @property {() => void} forget  Takes a link to a scenario or lesson off the address.
   *
   * @typedef {((options: object) => Promise<WebAssembly.Exports>) & {
   *   Scope: new (host: Element, root: Element, spawn: () => Worker, moved: (position: object) => void, browser: Browser) => Scope,
   *   styles: () => string,
   *   learn: (lang: string, catalogue: string) => void,
   *   absent: (lang: string) => Error,
   * }} Bindings
   * @typedef {WebAssembly.Module | [string, string]} Addition  Code, or a language and its catalogue.
   * @typedef {{
   *   bindings: Bindings, sheet: CSSStyleSheet, spawn: () => Worker,
   *   has: (part: string) => boolean, add: (part: string) => Promise<void>,
   * }} Runtime
   */

  const own = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;
  const base = own || document.baseURI;
  const ignore = () => {};

  /** @param {string | URL} url */
  async function get(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
  }

  /** @param {string} text */
  const scriptUrl = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  /** @param {Blob | Response} blob */
  const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

  /** @param {string} text */
  function sheetOf(text) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  }

  /** @returns {Promise<Code>} */
  async function download() {
    const [text, wasm] = await Promise.all([
      get(new URL("splitscope-web.js", base)).then((response) => response.text()),
      get(new URL("splitscope-web_bg.wasm", base)).then(bytesOf),
    ]);
    // In a function of its own, the glue's global cannot clash with one of the host's.
    const { default: glue } = await import(scriptUrl(`export default () => { ${text}; return wasm_bindgen; }`));
    return { glue, wasm };
  }

  /** The text of a function like `packed`, for a copy that is saved under `trunk serve`. */
  async function pack() {
    const { glue, wasm } = await download();
    const digits = btoa(Array.from(/** @type {Uint8Array} */ (wasm), (byte) => String.fromCharCode(byte)).join(""));
    return `async () => ({ glue: ${glue}, wasm: Uint8Array.from(atob("${digits}"), (byte) => byte.charCodeAt(0)) })`;
  }

  /** As a script, which needs no CORS header. @param {string} name @returns {Promise<Part>} */
  async function fetchPart(name) {
    return (parts[name] ??= await new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: new URL(`splitscope-${name}.js`, base), items: undefined });
      script.onload = script.onerror = () => {
        script.remove();
        if (script.items) resolve(script.items);
        else reject(new Error(script.src));
      };
      document.head.append(script);
    }));
  }

  /** Also runs in the worker. @param {Bindings} bindings @param {WebAssembly.Exports} primary @param {Addition} addition */
  function apply(bindings, primary, addition) {
    if (Array.isArray(addition)) bindings.learn(addition[0], addition[1]);
    else new WebAssembly.Instance(addition, { primary });
  }

  /** @returns {Promise<Runtime>} */
  async function startRuntime() {
    const { glue, wasm, unpack } = await (packed ?? download)();
    /** @type {Bindings} */
    const bindings = glue();
    const module = await WebAssembly.compile(wasm);
    const primary = await bindings({ module_or_path: module });

    /** @type {Addition[]} */
    const additions = [];
    /** @type {Map<string, Promise<void>>} */
    const adding = new Map();
    const added = new Set();
    const has = (/** @type {string} */ part) => !unpack || added.has(part);
    const addNow = async (/** @type {string} */ part) => {
      for (const [name, digits] of unpack ? Object.entries(await fetchPart(part)) : []) {
        const bytes = /** @type {ArrayBuffer} */ (await unpack?.(digits));
        additions.push(name === "wasm" ? await WebAssembly.compile(bytes) : [name, new TextDecoder().decode(bytes)]);
        apply(bindings, primary, additions[additions.length - 1]);
      }
      added.add(part);
    };
    const add = async (/** @type {string} */ part) => {
      if (!has(part) && !adding.has(part)) adding.set(part, addNow(part).finally(() => adding.delete(part)));
      await adding.get(part);
    };

    // A classic worker from a blob is the one kind that also starts from file:// and other origins.
    const script = scriptUrl(`const bindings = (${glue})();
      let primary;
      addEventListener("message", (event) => {
        if (!event.data.code) return;
        event.stopImmediatePropagation();
        if (primary) return (${apply})(bindings, primary, event.data.code);
        primary = bindings.initSync({ module: event.data.code });
        bindings.serve();
      });`);
    const spawn = () => {
      const worker = new Worker(script);
      const post = worker.postMessage.bind(worker);
      let sent = 0;
      post({ code: module });
      // Before each request it gets the parts that have come since the last.
      worker.postMessage = (request) => {
        while (sent < additions.length) post({ code: additions[sent++] });
        post(request);
      };
      return worker;
    };
    return { bindings, sheet: sheetOf(bindings.styles()), spawn, has, add };
  }

  const PARTS = ["extras", "en", "zh"];

  async function source() {
    if (packed) await Promise.all(PARTS.map(fetchPart));
    return new Blob([`(${splitscope})(${packed ?? (await pack())}, ${JSON.stringify(parts)});`]);
  }

  /** At twice the size, to stay sharp on a projector. @param {string} svg */
  async function png(svg) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  }

  /** @type {Promise<Runtime> | undefined} Shared by all elements of a page. */
  let runtime;
  const addAll = () => runtime?.then(({ add }) => Promise.all(PARTS.map(add))).catch(ignore);
  /** Holds an element's place until it starts. */
  const waiting = sheetOf(":host { display: block; min-height: 630px; } :host([hidden]) { display: none; }");
  /** An element's children are not there yet when the parser connects it. */
  const parsed = new Promise((resolve) =>
    document.readyState === "loading" ? document.addEventListener("readystatechange", resolve) : resolve(undefined));

  const SETTINGS = ["page", "lang", "theme", "view", "panes", "at"];
  const SOURCES = ["link", "src", "lesson"];

  class SplitScope extends HTMLElement {
    static observedAttributes = [...SETTINGS, ...SOURCES];

    #shadow = this.attachShadow({ mode: "open" });
    /** @type {Promise<Scope | undefined> | undefined} Settles once the first step is on screen. */
    #starting;
    /** @type {Scope | undefined} */
    #scope;
    /** Aborted when the element is removed. */
    #life = new AbortController();
    /** Counts what was opened, so that a slow download cannot replace something later. */
    #opened = 0;
    /** @type {object | null} */
    #position = null;
    /** @type {Set<unknown>} The entries of the browser's history that the scope has seen. */
    #entries = new Set();
    #nearness = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#started().catch(ignore),
      { rootMargin: "600px" },
    );

    constructor() {
      super();
      this.#shadow.adoptedStyleSheets = [waiting];
      // Course pages and slides listen for the same keys.
      for (const type of ["keydown", "keypress", "keyup"]) {
        this.#shadow.addEventListener(type, (event) => event.stopPropagation());
      }
      // Whoever uses it gets the rest at once, in case the network is gone when they need it.
      for (const type of ["pointerdown", "keydown"]) this.#shadow.addEventListener(type, addAll, { once: true });
      this.#keepFocus();
    }

    connectedCallback() {
      if (this.hasAttribute("page") && window !== top) {
        // In a frame it is a guest: it leaves the history, the focus and the saved work alone.
        this.removeAttribute("page");
        this.setAttribute("framed", "");
      }
      if (this.#followsAddress()) this.#started().catch(ignore);
      else this.#nearness.observe(this);
    }

    disconnectedCallback() {
      // Later, so that an element that is only being moved keeps its place in the run.
      queueMicrotask(() => this.isConnected || this.#stop());
    }

    /** @param {string} name @param {string | null} old @param {string | null} value */
    attributeChangedCallback(name, old, value) {
      if (!SOURCES.includes(name)) this.#scope?.set(name, value);
      else if (this.#scope && value !== old) this.#open(this.#scope);
    }

    get position() { return this.#position; }
    /** @param {unknown} scenario */
    load(scenario) { return this.#call((scope) => (this.#opened++, scope.load(scenario))); }
    report() { return this.#call((scope) => scope.report()); }
    /** @param {string} size @param {number} count */
    step(size, count = 1) { return this.#call((scope) => scope.step(size, count)); }
    /** @param {{ task: number, record: number } | string} place */
    seek(place) { return this.#call((scope) => scope.seek(place)); }

    /** @param {(scope: Scope) => Promise<unknown>} method */
    #call(method) {
      const { signal } = this.#life;
      return new Promise((resolve, reject) => {
        // A scope that is freed drops the calls that it has not yet looked at.
        const abandon = () =>
          addAll()?.then(() => runtime).then((started) => reject(started?.bindings.absent(this.lang || navigator.language)), reject);
        signal.addEventListener("abort", abandon);
        this.#started()
          .then((scope) => (signal.aborted ? abandon() : method(/** @type {Scope} */ (scope)).then(resolve)))
          .catch(reject)
          .finally(() => signal.removeEventListener("abort", abandon));
      });
    }

    #followsAddress() {
      return this.matches("[page], [framed]");
    }

    #started() {
      this.#nearness.disconnect();
      return (this.#starting ??= this.#start(this.#life.signal));
    }

    #stop() {
      this.#nearness.disconnect();
      this.#life.abort();
      this.#life = new AbortController();
      this.#opened++;
      // Later: Yew would go on to create an application that is destroyed before its first turn.
      const scope = this.#scope;
      setTimeout(() => scope?.free());
      this.#starting = this.#scope = undefined;
      this.#position = null;
      this.#entries.clear();
      this.#shadow.replaceChildren();
      this.#shadow.adoptedStyleSheets = [waiting];
    }

    /** @param {AbortSignal} signal */
    async #start(signal) {
      const [{ bindings, sheet, spawn, has, add }] = await Promise.all([(runtime ??= startRuntime()), parsed]).catch((error) => {
        this.#fail(error);
        throw error;
      });
      if (!signal.aborted && !this.isConnected) this.#stop();
      if (signal.aborted) return;
      const root = document.createElement("div");
      this.#shadow.adoptedStyleSheets = [sheet];
      this.#shadow.replaceChildren(root);
      const moved = (/** @type {object} */ position) => {
        if (signal.aborted) return;
        this.#position = position;
        // Later, so that a listener may call back into the element.
        queueMicrotask(() => this.dispatchEvent(new CustomEvent("splitscope:step", { detail: position, bubbles: true })));
      };
      const scope = (this.#scope = new bindings.Scope(this, root, spawn, moved, this.#browser(has, add)));
      for (const name of SETTINGS) scope.set(name, this.getAttribute(name));

      const resizes = new ResizeObserver(() => {
        scope.resized();
        // Canvas resizes a frame on this subject.
        const message = { type: "splitscope:height", subject: "lti.frameResize", height: Math.ceil(root.getBoundingClientRect().height) };
        if (this.hasAttribute("framed")) parent.postMessage(message, "*");
      });
      resizes.observe(root);
      signal.addEventListener("abort", () => resizes.disconnect());
      if (this.#followsAddress()) {
        addEventListener("popstate", () => this.#arrive(scope) && this.#open(scope), { signal });
        this.#arrive(scope);
      }
      await this.#open(scope, true);
      return scope;
    }

    /** @param {Error} error */
    #fail(error) {
      const textContent = `splitscope could not start · 无法启动 (WebAssembly, Content-Security-Policy): ${error.message}`;
      this.#shadow.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent }));
    }

    /** Gives whether this entry of the history is new to the scope. @param {Scope} scope */
    #arrive(scope) {
      if (!this.hasAttribute("page")) return true;
      const isNew = !this.#entries.has(history.state);
      if (isNew) history.replaceState(this.#newEntry(), "");
      this.#opened++;
      scope.travel(history.state);
      return isNew;
    }

    #newEntry() {
      const id = Math.random();
      this.#entries.add(id);
      return id;
    }

    /**
     * Opens what a link names, or else what the element does. A refusal is shown in the element;
     * nobody is waiting to be told.
     * @param {Scope} scope
     */
    async #open(scope, isFirst = false) {
      const turn = ++this.#opened;
      const address = this.#followsAddress() ? location.hash : "";
      const texts = [this.getAttribute("link") ?? "", address];
      if (texts.some((text) => text.includes("v1="))) {
        try {
          await (await runtime)?.add("extras");
        } catch (error) {
          return scope.unreachable("splitscope-extras.js", /** @type {Error} */ (error).message);
        }
        if (turn !== this.#opened) return;
      }
      const links = texts.map((text) => ({ text, settings: scope.settings(text) }));
      if (!isFirst && links.some((link) => !link.settings)) return;
      const named = links.findLast(({ settings }) => settings && ["packed", "lesson", "src"].some((name) => settings[name]));
      // What the `link` attribute says of its own scenario does not hold for another.
      const settings = Object.assign({}, ...links.slice(named === links[1] ? 1 : 0).map((link) => link.settings));
      const { packed, lesson, src, at = this.getAttribute("at"), ...looks } = settings;
      for (const [name, value] of Object.entries(looks)) scope.set(name, value);
      if (!isFirst && address && named !== links[1]) return scope.set("at", links[1].settings?.at ?? null);

      scope.set("start", at);
      if (named && packed) return scope.unpack(named.text).catch(ignore);
      const id = named ? lesson : this.getAttribute("lesson");
      if (id) {
        scope.set("lesson", id);
        if (at) scope.set("at", at);
        return;
      }
      const url = src ?? this.getAttribute("src");
      // MkDocs' instant navigation takes the type off every script.
      const inline = [...this.querySelectorAll("script")].find(({ type, text }) => type === "application/json" || /^\s*\{/.test(text))?.text;
      let json = inline ? new TextEncoder().encode(inline) : undefined;
      try {
        if (src && new URL(src, document.baseURI).origin !== location.origin) return scope.unreachable(src);
        if (url) json = await bytesOf(await get(url));
      } catch (error) {
        return turn === this.#opened && scope.unreachable(url, /** @type {Error} */ (error).message);
      }
      if (turn === this.#opened) await scope.open(json).catch(ignore);
    }

    /** @param {Runtime["has"]} has @param {Runtime["add"]} add @returns {Browser} */
    #browser(has, add) {
      const site = () =>
        this.#followsAddress() ? location.href.split("#")[0] : new URL(this.getAttribute("site") ?? new URL("index.html", base), document.baseURI).href;
      return {
        has,
        fetch: (part, done) => void add(part).then(() => done(true), (error) => {
          if (!has("en") && !has("zh")) this.#fail(error);
          done(false);
        }),
        site,
        script: () => own || new URL("splitscope.js", site()).href,
        copy: (selector) => {
          /** @type {HTMLTextAreaElement} */ (this.#shadow.querySelector(selector)).select();
          // navigator.clipboard is missing on a classroom's plain HTTP.
          return document.execCommand("copy");
        },
        png: (svg, done) => void png(svg).then(bytesOf).then(done, () => done()),
        source: (done) => void source().then(bytesOf).then(done, () => done()),
        push: (fragment) => {
          this.#opened++;
          history.pushState(this.#newEntry(), "", site() + fragment);
          return history.state;
        },
        forget: () => void (/[#&](v1|src|lesson)=/.test(location.hash) && history.replaceState(history.state, "", site())),
      };
    }

    /** When a redraw removes the control that has the focus, the next key would go to the host. */
    #keepFocus() {
      /** @type {Element | null} */
      let focused = null;
      const note = () => (focused = this.#shadow.activeElement);
      this.#shadow.addEventListener("focusin", note);
      this.#shadow.addEventListener("focusout", () => setTimeout(note));
      new MutationObserver(() => {
        if (focused?.isConnected !== false || document.activeElement !== document.body) return;
        /** @type {HTMLElement | null} */ (this.#shadow.querySelector(".app"))?.focus({ preventScroll: true });
      }).observe(this.#shadow, { childList: true, subtree: true });
    }
  }

  customElements.define("split-scope", SplitScope);
})(/* PACKED */ undefined, /* PARTS */ {});
