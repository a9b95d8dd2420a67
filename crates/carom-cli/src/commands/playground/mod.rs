//! The app in a browser, where the page stands in for the command line, the disk and the terminal.
//!
//! Between frames, the page (web/page/wasm.js) writes a request into the app's memory and reads the reply from
//! there. The page draws every control and all long text, so the app draws only what is played.

mod arcs;
mod bench;
mod choice;
mod form;
mod loaded;
mod map_view;
mod request;
mod search;
mod settings_file;
mod shelf;
mod workbench;

use std::cell::RefCell;
use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::json;

use crate::host::output;
use crate::picture::Picture;
use crate::window::{self, Controls, Next, Scene};
use workbench::Workbench;

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::default();
    /// A request, and then its reply.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

pub fn run() -> Result<ExitCode> {
    window::show(Canvas, || bail!(window::NO_DISPLAY)).map(|()| ExitCode::SUCCESS)
}

/// A page cannot be quit, so this outlives the workbench's errors.
struct Canvas;

impl Scene for Canvas {
    fn update(&mut self, controls: &Controls, seconds: f32) -> Result<Next> {
        if let Err(error) = WORKBENCH.with_borrow_mut(|workbench| workbench.update(controls, seconds)) {
            output::fail(&error);
        }
        Ok(Next::Stay)
    }

    fn draw(&self, picture: &mut Picture) {
        WORKBENCH.with_borrow_mut(|workbench| workbench.draw(picture));
    }
}

/// Makes the buffer this long, and says where it is.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn carom_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// The buffer holds `length` bytes of JSON, and then a file if the request takes one. Returns the reply's length.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn carom_ask(length: usize) -> usize {
    let mut text = BUFFER.take();
    let file = text.split_off(length);
    let answer = |request| WORKBENCH.with_borrow_mut(|workbench| request::answer(workbench, request, file));
    let reply = match serde_json::from_slice(&text).map_err(Into::into).and_then(answer) {
        Ok(value) => json!({"value": value}),
        Err(error) => json!({"error": carom_text::printable(&format!("{error:#}"))}),
    };
    BUFFER.set(reply.to_string().into_bytes());
    BUFFER.with_borrow(Vec::len)
}
