//! What `web/host.js` does for the viewer.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Takes the loading screen away.
    pub fn ready();
    /// Puts the page's message of this id in the viewer's place.
    pub fn fail(id: &str, detail: &str);
    pub fn warn(message: &str);
    pub fn canvas() -> web_sys::HtmlCanvasElement;
    /// Puts a canvas that has no context yet in the old one's place.
    #[wasm_bindgen(js_name = newCanvas)]
    pub fn new_canvas() -> web_sys::HtmlCanvasElement;
    /// Whether the browser offers it to this page. It may still have no adapter for it.
    #[wasm_bindgen(js_name = hasWebgpu)]
    pub fn has_webgpu() -> bool;
    /// If the browser wants a click for that, the page asks for one.
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);
    #[wasm_bindgen(js_name = userAgent)]
    pub fn user_agent() -> String;
    /// The screen's width and height in pixels.
    #[wasm_bindgen(js_name = screenSize)]
    pub fn screen_size() -> Vec<u32>;
    /// A value of the address's query.
    pub fn option(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub fn prefers_reduced_motion() -> bool;
    pub fn fragment() -> String;
    /// The address without its query and its fragment.
    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> String;
    /// What this tab stored before it was reloaded.
    pub fn session() -> Option<String>;
    #[wasm_bindgen(js_name = setSession)]
    pub fn set_session(text: &str);
    /// Whether the browser asks before the page is left or reloaded.
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(asks: bool);
    /// Gives the whole address.
    #[wasm_bindgen(js_name = setFragment)]
    pub fn set_fragment(fragment: &str) -> String;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> bool;
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(is_on: bool);
    /// While it is locked, a touch takes the whole screen, the browser's own keys and menus are turned off as far as a page can, and a
    /// failure reloads it.
    #[wasm_bindgen(js_name = setLocked)]
    pub fn set_locked(is_on: bool);
    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake();
    #[wasm_bindgen(js_name = jpegAsPng, catch)]
    pub async fn jpeg_as_png(bytes: &js_sys::Uint8Array) -> Result<JsValue, JsValue>;
    /// Gives a file's name and bytes, or null if none is chosen.
    #[wasm_bindgen(js_name = pickFile, catch)]
    pub async fn pick_file() -> Result<JsValue, JsValue>;
    /// Lets the browser do what is waiting. Unlike a timer, it takes no time if nothing is.
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task();
    pub async fn sleep(milliseconds: u32);
    pub fn download(name: &str, bytes: &[u8]);
    /// `listener` is told "leave", "link" or "fullscreen".
    pub fn listen(listener: &Closure<dyn FnMut(String)>);
}
