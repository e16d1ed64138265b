//! Koine in a browser: the page, and the games that it shows.
//!
//! The page (`page/`) sends each [`Request`] to a [`Site`], and does not know where that runs.
//! `koine serve` puts it behind HTTP. A [`Publication`] holds the page, a story and a
//! [`Standalone`] site, which `player/` compiles to WebAssembly.

mod exchange;
mod host;
pub mod page;
mod publication;
mod routes;
mod site;
mod standalone;

pub use exchange::{Request, Response, Status};
pub use host::Host;
pub use publication::{Publication, is_publication};
pub use site::Site;
pub use standalone::{Mirror, Standalone};
