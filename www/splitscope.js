// Defines <split-scope>. All that it shows is done in Rust (src/web). This script is what Rust cannot
// be: a class that extends HTMLElement, and the start of the wasm.
//
// The wasm and its glue are in splitscope-app.js, which tools/pack writes. They travel as a script,
// so that they need no CORS header from another origin and also load from file://.
(function splitscope() {
  "use strict";
  // Site generators also run their pages' imports outside a browser.
  if (typeof customElements === "undefined" || customElements.get("split-scope")) return;

  /**
   * @typedef {object} Scope  See src/web/element.rs.
   * @property {(name: string) => void} attributeChanged
   * @property {(scenario: unknown) => Promise<unknown>} load
   * @property {() => Promise<unknown>} report
   * @property {(size: unknown, count: unknown) => Promise<unknown>} step
   * @property {(place: unknown) => Promise<unknown>} seek
   * @property {() => void} free
   *
   * @typedef {object} Runtime  See src/web/dom/mod.rs.
   * @property {() => Worker} spawn
   * @property {string | undefined} script
   * @property {() => string} source
   * @property {(svg: string) => Promise<ArrayBuffer>} png
   * @property {(position: object) => void} moved
   *
   * @typedef {((options: object) => Promise<unknown>) & {
   *   Scope: new (host: Element, root: Element, runtime: Runtime) => Scope,
   *   styles: () => string,
   *   removed: (lang: string) => Error,
   * }} Bindings
   * @typedef {((options: object) => Promise<unknown>) & { unpack: (packed: Uint8Array) => BufferSource }} Unpacker
   * @typedef {{ glue: () => Bindings, wasm: string, unpackerGlue: () => Unpacker, unpacker: string }} Code
   *   Both modules are in base64. The small one decompresses the other.
   */

  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src || undefined;
  const CODE = Symbol.for("splitscope.code");
  const globals = /** @type {{ [CODE]?: Code }} */ (/** @type {unknown} */ (globalThis));
  const ignore = () => {};

  // These are needed before the catalogues have arrived, so they are in both languages at once.
  const LOADING = "Loading splitscope… · 正在加载…";
  const OFFLINE = "splitscope could not be downloaded. Check the connection. · 下载失败，请检查网络连接。";
  const UNSUPPORTED = "splitscope could not start · 无法启动 (WebAssembly, Content-Security-Policy)";
  const RETRY = "Try again · 重试";

  class DownloadError extends Error {}

  /** @returns {Promise<Code>} */
  function download() {
    return new Promise((resolve, reject) => {
      const tag = document.createElement("script");
      tag.src = new URL("splitscope-app.js", script ?? document.baseURI).href;
      // A proxy's login page or a transfer that was cut short loads, but defines nothing.
      tag.onload = tag.onerror = () => {
        tag.remove();
        const code = globals[CODE];
        if (code) resolve(code);
        else reject(new DownloadError(OFFLINE));
      };
      document.head.append(tag);
    });
  }

  /** @param {string} digits */
  function bytesOf(digits) {
    const text = atob(digits);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  }

  /** @param {Code} code */
  async function unpack({ wasm, unpackerGlue, unpacker }) {
    const bindings = unpackerGlue();
    await bindings({ module_or_path: bytesOf(unpacker) });
    return bindings.unpack(bytesOf(wasm));
  }

  /** @param {string} text */
  function sheetOf(text) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  }

  /** At twice the size, to stay sharp on a projector. @param {string} svg */
  async function png(svg) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return (await canvas.convertToBlob()).arrayBuffer();
  }

  async function startModule() {
    const code = globals[CODE] ?? (await download());
    const { glue, wasm, unpackerGlue, unpacker } = code;
    const bindings = glue();
    const module = await WebAssembly.compile(await unpack(code));
    await bindings({ module_or_path: module });

    // A classic worker from a blob is the one kind that also starts from file:// and other origins.
    const worker = `const bindings = (${glue})();
      onmessage = ({ data }) => { bindings.initSync({ module: data }); bindings.serve(); };`;
    const workerUrl = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    const spawn = () => {
      const started = new Worker(workerUrl);
      started.postMessage(module);
      return started;
    };
    const source = () =>
      `globalThis[Symbol.for("splitscope.code")] = { glue: ${glue}, wasm: "${wasm}", unpackerGlue: ${unpackerGlue}, unpacker: "${unpacker}" };\n(${splitscope})();`;
    return { bindings, sheet: sheetOf(bindings.styles()), spawn, source };
  }

  /** @type {ReturnType<typeof startModule> | undefined} All elements of a page share it. */
  let starting;
  const sharedModule = () =>
    (starting ??= startModule().catch((error) => {
      starting = undefined;
      throw error;
    }));

  /** An element's children are not there yet when the parser connects it. */
  const parsed = new Promise((resolve) => {
    if (document.readyState === "loading") document.addEventListener("readystatechange", resolve, { once: true });
    else resolve(undefined);
  });

  /** Holds an element's place until it starts. */
  const placeholder = sheetOf(`
    :host { display: grid; flex: 1 1 auto; place-content: center; min-height: 630px; font: 16px system-ui, sans-serif; text-align: center; }
    :host([hidden]) { display: none; }`);

  class SplitScope extends HTMLElement {
    static observedAttributes = ["lang", "theme", "view", "panes", "at", "link", "src", "lesson"];

    #shadow = this.attachShadow({ mode: "open" });
    /** @type {Promise<Scope | undefined> | undefined} */
    #starting;
    /** @type {Scope | undefined} */
    #scope;
    /** Aborted when the element is removed. */
    #life = new AbortController();
    /** @type {object | null} */
    #position = null;
    #nearness = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#started().catch(ignore),
      { rootMargin: "600px" },
    );

    constructor() {
      super();
      this.#shadow.adoptedStyleSheets = [placeholder];
      // Course pages and slides listen for the same keys.
      for (const type of ["keydown", "keypress", "keyup"]) {
        this.#shadow.addEventListener(type, (event) => event.stopPropagation());
      }
      this.#keepFocus();
    }

    connectedCallback() {
      if (this.hasAttribute("page") && window !== top) {
        // In a frame it is a guest: it leaves the history, the focus and the saved work alone.
        this.removeAttribute("page");
        this.setAttribute("framed", "");
      }
      if (this.matches("[page], [framed]")) this.#started().catch(ignore);
      else this.#nearness.observe(this);
    }

    disconnectedCallback() {
      // Later, so that an element that is only being moved keeps its place in the run.
      queueMicrotask(() => this.isConnected || this.#stop());
    }

    /** @param {string} name @param {string | null} old @param {string | null} value */
    attributeChangedCallback(name, old, value) {
      // Setting `at` again goes back to that step.
      if (value !== old || name === "at") this.#scope?.attributeChanged(name);
    }

    get position() { return this.#position; }
    /** @param {unknown} scenario */
    load(scenario) { return this.#call((scope) => scope.load(scenario)); }
    report() { return this.#call((scope) => scope.report()); }
    /** @param {string} size @param {number} count */
    step(size, count = 1) { return this.#call((scope) => scope.step(size, count)); }
    /** @param {{ task: number, record: number } | string} place */
    seek(place) { return this.#call((scope) => scope.seek(place)); }

    /** @param {(scope: Scope) => Promise<unknown>} method */
    async #call(method) {
      const { signal } = this.#life;
      const scope = await this.#started();
      if (scope && !signal.aborted) return method(scope);
      throw (await sharedModule()).bindings.removed(this.lang || navigator.language);
    }

    #started() {
      this.#nearness.disconnect();
      return (this.#starting ??= this.#start(this.#life.signal));
    }

    /** @param {AbortSignal} signal */
    async #start(signal) {
      this.#say("status", LOADING);
      const [{ bindings, sheet, spawn, source }] = await Promise.all([sharedModule(), parsed]).catch((error) => {
        this.#fail(error);
        throw error;
      });
      if (!signal.aborted && !this.isConnected) this.#stop();
      if (signal.aborted) return;
      const root = Object.assign(document.createElement("div"), { className: "root" });
      // Yew never removes the listeners that it puts on its root, so they end with the signal.
      /** @param {string} type @param {EventListener} listener @param {AddEventListenerOptions} options */
      const listen = (type, listener, options) => EventTarget.prototype.addEventListener.call(root, type, listener, { ...options, signal });
      Object.assign(root, { addEventListener: listen });
      signal.addEventListener("abort", () => Reflect.deleteProperty(root, "addEventListener"));
      this.#shadow.adoptedStyleSheets = [sheet];
      this.#shadow.replaceChildren(root);
      const moved = (/** @type {object} */ position) => {
        if (signal.aborted) return;
        this.#position = position;
        // Later, so that a listener may call back into the element.
        queueMicrotask(() => this.dispatchEvent(new CustomEvent("splitscope:step", { detail: position, bubbles: true })));
      };
      return (this.#scope = new bindings.Scope(this, root, { spawn, script, source, png, moved }));
    }

    #stop() {
      this.#nearness.disconnect();
      this.#life.abort();
      this.#life = new AbortController();
      // Later, because Yew would go on to create an application that is destroyed before its first turn.
      const scope = this.#scope;
      setTimeout(() => scope?.free());
      this.#starting = this.#scope = undefined;
      this.#position = null;
      this.#shadow.replaceChildren();
      this.#shadow.adoptedStyleSheets = [placeholder];
    }

    /** @param {string} role @param {string} textContent */
    #say(role, textContent) {
      this.#shadow.replaceChildren(Object.assign(document.createElement("p"), { role, textContent }));
    }

    /** @param {Error} error */
    #fail(error) {
      if (!(error instanceof DownloadError)) return this.#say("alert", `${UNSUPPORTED}: ${error.message}`);
      this.#starting = undefined;
      this.#say("alert", error.message);
      const onclick = () => this.#started().catch(ignore);
      const line = document.createElement("div");
      line.append(Object.assign(document.createElement("button"), { textContent: RETRY, onclick }));
      this.#shadow.append(line);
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
})();
