//! Koine in a browser: the page, and the games that it shows.
//!
//! The page (`page/`) sends each [`Request`] to a [`Site`], and does not know where that runs.
//! `koine serve` puts it behind HTTP.

mod exchange;
mod host;
pub mod page;
mod routes;
mod site;

pub use exchange::{Request, Response, Status};
pub use host::Host;
pub use site::Site;
