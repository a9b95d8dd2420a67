//! Messages that wait between the web page and the parts of the app that it does not call.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Serialize;

thread_local! {
    static SAID: RefCell<Vec<Message>> = RefCell::default();
    static LEFT: RefCell<BTreeMap<String, String>> = RefCell::default();
}

/// What a terminal would have shown.
#[derive(Serialize)]
pub struct Message {
    /// `result`, `note`, `warning` or `error`.
    pub kind: &'static str,
    pub text: String,
}

pub fn tell(kind: &'static str, text: impl Display) {
    SAID.with_borrow_mut(|said| said.push(Message { kind, text: text.to_string() }));
}

/// All that has been told since the last call.
pub fn take_told() -> Vec<Message> {
    SAID.take()
}

/// Keeps the page's latest news of a device.
pub fn leave(name: String, text: String) {
    LEFT.with_borrow_mut(|left| left.insert(name, text));
}

pub fn take(name: &str) -> Option<String> {
    LEFT.with_borrow_mut(|left| left.remove(name))
}
