//! A [`Standalone`] as JavaScript sees it. For any other target this crate is empty.

#![cfg(target_arch = "wasm32")]

use koine_core::Timestamp;
use koine_web::{Request, Standalone};
use wasm_bindgen::prelude::*;

/// A story, its games and their files.
#[wasm_bindgen]
pub struct Player(Standalone);

/// What the page is answered.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// As in HTTP.
    #[wasm_bindgen(readonly)]
    pub status: u16,
    /// The headers' names and values, in turn.
    #[wasm_bindgen(readonly)]
    pub headers: Vec<String>,
    /// What was asked for, or why it is refused.
    #[wasm_bindgen(readonly)]
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Player {
    /// Opens a story's bundle. `entropy` must be random; a `seed` makes the dice repeatable.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bundle: &[u8],
        name: String,
        entropy: u64,
        seed: Option<u64>,
    ) -> Result<Player, JsError> {
        Ok(Player(Standalone::open(bundle, name, entropy, seed)?))
    }

    /// Answers a request. `now` is in milliseconds since 1970.
    pub fn answer(&mut self, method: &str, target: &str, body: &[u8], now: u64) -> Answer {
        let response = self.0.answer(Request { method, target, body }, Timestamp(now));
        let headers = response.headers().flat_map(|(name, value)| [name.into(), value]).collect();
        Answer { status: response.status as u16, headers, body: response.body.into() }
    }

    /// The story's claim as JSON, given those that the browser holds and the page's address.
    pub fn claim(&self, stored: Vec<String>, address: &str) -> String {
        self.0.claim(&stored, address)
    }

    /// The content of a stored file.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.0.mirror().get(name)
    }

    /// Takes in a file as the browser holds it, or that it is gone.
    pub fn set_file(&self, name: String, content: Option<Vec<u8>>) {
        self.0.mirror().set(name, content);
    }

    /// The files that games have written or removed since the last call.
    pub fn take_changes(&self) -> Vec<String> {
        self.0.mirror().take_changes()
    }
}
