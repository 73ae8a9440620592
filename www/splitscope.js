// Defines <split-scope>. All that it does is done in Rust (src/web); this is what Rust cannot be:
// a class that extends HTMLElement, and the script that starts the wasm.
//
// tools/pack/pack.mjs puts the wasm and its glue in the place of PACKED below. Until then, as under
// `trunk serve`, they are files beside this one.
(function splitscope(/** @type {{ glue: () => any, wasm: string } | undefined} */ packed) {
  "use strict";
  if (customElements.get("split-scope")) return;

  /**
   * @typedef {object} Scope  See src/web/element.rs.
   * @property {(name: string, value: string | null) => void} set
   * @property {(json: Uint8Array | undefined) => Promise<unknown>} open
   * @property {(url: string, reason: string) => void} unreachable
   * @property {(scenario: unknown) => Promise<unknown>} load
   * @property {() => Promise<unknown>} report
   * @property {(size: unknown, count: unknown) => Promise<unknown>} step
   * @property {(place: unknown) => Promise<unknown>} seek
   * @property {() => void} resized
   * @property {() => void} free
   *
   * @typedef {((options: object) => Promise<void>) & {
   *   Scope: new (host: Element, root: Element, spawn: () => Worker, moved: (position: object) => void) => Scope,
   *   styles: () => string,
   * }} Bindings
   * @typedef {{ bindings: Bindings, sheet: CSSStyleSheet, spawn: () => Worker }} Runtime
   */

  const base = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /** @param {string | URL} url */
  async function get(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
  }

  /** @returns {Promise<{ glue: string, wasm: BufferSource, bindings: Bindings }>} `glue` is an expression. */
  async function program() {
    if (packed) {
      const deflated = new Blob([Uint8Array.from(atob(packed.wasm), (byte) => byte.charCodeAt(0))]);
      const wasm = await new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
      return { glue: `${packed.glue}`, wasm, bindings: packed.glue() };
    }
    const [text, wasm] = await Promise.all([
      get(new URL("splitscope-web.js", base)).then((response) => response.text()),
      get(new URL("splitscope-web_bg.wasm", base)).then((response) => response.arrayBuffer()),
    ]);
    const glue = `() => { ${text}; return wasm_bindgen; }`;
    const module = await import(URL.createObjectURL(new Blob(["export default ", glue], { type: "text/javascript" })));
    return { glue, wasm, bindings: module.default() };
  }

  /** @returns {Promise<Runtime>} */
  async function startRuntime() {
    const { glue, wasm, bindings } = await program();
    const module = await WebAssembly.compile(wasm);
    await bindings({ module_or_path: module });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(bindings.styles());
    // A classic worker from a blob is the one kind that also starts from file:// and other origins.
    const start = `const bindings = (${glue})(); onmessage = ({ data }) => { bindings.initSync({ module: data }); bindings.serve(); };`;
    const script = URL.createObjectURL(new Blob([start], { type: "text/javascript" }));
    const spawn = () => {
      const worker = new Worker(script);
      worker.postMessage(module);
      return worker;
    };
    return { bindings, sheet, spawn };
  }

  /** @type {Promise<Runtime> | undefined} Shared by all elements of a page. */
  let runtime;

  const SETTINGS = ["page", "lang", "theme", "view", "panes", "at"];
  const SOURCES = ["src", "lesson"];

  class SplitScope extends HTMLElement {
    static observedAttributes = [...SETTINGS, ...SOURCES];

    #shadow = this.attachShadow({ mode: "open" });
    /** @type {Promise<Scope> | undefined} */
    #scope;
    /** @type {object | null} */
    #position = null;
    #resizes = new ResizeObserver(() => this.#scope?.then((scope) => scope.resized(), () => {}));

    constructor() {
      super();
      // Course pages and slides listen for the same keys.
      for (const type of ["keydown", "keypress", "keyup"]) {
        this.#shadow.addEventListener(type, (event) => event.stopPropagation());
      }
    }

    connectedCallback() {
      this.#started().catch(() => {});
    }

    disconnectedCallback() {
      this.#resizes.disconnect();
      this.#scope?.then((scope) => scope.free(), () => {});
      this.#scope = undefined;
      this.#position = null;
    }

    /** @param {string} name @param {string | null} _old @param {string | null} value */
    attributeChangedCallback(name, _old, value) {
      this.#scope?.then((scope) => (SOURCES.includes(name) ? this.#open(scope) : scope.set(name, value)), () => {});
    }

    get position() { return this.#position; }
    /** @param {unknown} scenario */
    async load(scenario) { return (await this.#started()).load(scenario); }
    async report() { return (await this.#started()).report(); }
    /** @param {string} size @param {number} count */
    async step(size, count = 1) { return (await this.#started()).step(size, count); }
    /** @param {{ task: number, record: number }} place */
    async seek(place) { return (await this.#started()).seek(place); }

    #started() {
      this.#scope ??= this.#start().catch((error) => {
        this.#shadow.textContent = `splitscope could not start · 无法启动: ${error.message}`;
        throw error;
      });
      return this.#scope;
    }

    async #start() {
      const { bindings, sheet, spawn } = await (runtime ??= startRuntime());
      const root = document.createElement("div");
      this.#shadow.adoptedStyleSheets = [sheet];
      this.#shadow.replaceChildren(root);
      const scope = new bindings.Scope(this, root, spawn, (position) => {
        this.#position = position;
        // Later, so that a listener may call back into the element.
        queueMicrotask(() => this.dispatchEvent(new CustomEvent("splitscope:step", { detail: position, bubbles: true })));
      });
      for (const name of SETTINGS) scope.set(name, this.getAttribute(name));
      await this.#open(scope);
      this.#resizes.observe(this);
      return scope;
    }

    /** A refusal is shown in the element; nobody is waiting to be told. @param {Scope} scope */
    async #open(scope) {
      const [lesson, src] = [this.getAttribute("lesson"), this.getAttribute("src")];
      if (lesson) return scope.set("lesson", lesson);
      const inline = this.querySelector('script[type="application/json"]')?.textContent;
      let json = inline ? new TextEncoder().encode(inline) : undefined;
      try {
        if (src) json = new Uint8Array(await (await get(src)).arrayBuffer());
      } catch (error) {
        return scope.unreachable(String(src), /** @type {Error} */ (error).message);
      }
      await scope.open(json).catch(() => {});
    }
  }

  customElements.define("split-scope", SplitScope);
})(/* PACKED */ undefined);
