//! A story as one HTML file: the page, the WebAssembly player and the story's [`bundle`].
//!
//! All that a first turn needs comes before the pictures and tunes, so play begins while those
//! are still arriving. `published/unpacking.js` reads what is written here.

mod player;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use koine_core::story::Presentation;
use koine_dialects::{UnpackError, bundle};

use crate::page::{document, escaped};

const GENERATOR: &str = r#"<meta name="generator" content="Koine"#;

/// The browser sees to it that the page fetches nothing, and parses no text as markup.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; \
    style-src 'unsafe-inline'; img-src blob: data:; media-src blob:; base-uri 'none'; \
    form-action 'none'; require-trusted-types-for 'script'";

/// Until the player has arrived and puts the page's styles here.
const LOADING: &str = r#"<style id="styles">header, main { display: none } @media (scripting) { body::after { content: "…" } }</style>"#;

/// Enough of a file's beginning to tell its kind.
const SIGNATURE_BYTES: usize = 8;

/// What goes into a published page.
pub struct Publication<'a> {
    /// The story, with its pictures and music.
    pub pack: &'a [u8],
    /// That story's names and language.
    pub presentation: &'a Presentation,
    /// The name of its file without the extension.
    pub name: &'a str,
    /// A small PNG of its cover.
    pub icon: Option<&'a [u8]>,
    /// Gives every game the same dice.
    pub seed: Option<u64>,
}

/// Whether Koine has published this page.
pub fn is_publication(html: &str) -> bool {
    html.split_once("</head>").is_some_and(|(head, _)| head.contains(GENERATOR))
}

impl Publication<'_> {
    /// The file's content.
    pub fn html(&self) -> Result<String, UnpackError> {
        let mut assets = Vec::new();
        let bundle = bundle::of_pack(self.pack, |content| {
            assets.push(data(&format!(r#"id="asset-{}""#, assets.len()), content));
            ticket(content, assets.len() as u32 - 1)
        })?;
        let seed = self.seed.map(|seed| format!(r#" data-seed="{seed}""#)).unwrap_or_default();
        let story = format!(r#"id="bundle" data-name="{}"{seed}"#, escaped(self.name));
        let tail = Vec::from_iter(player::around(data(&story, &bundle)).into_iter().chain(assets));
        Ok(document(self.presentation.locale(), &self.head(), &tail))
    }

    fn head(&self) -> Vec<String> {
        let Presentation { title, author, ifid, language, .. } = self.presentation;
        let title = title.as_deref().unwrap_or(self.name);
        let meta =
            |key: &str, content: &str| format!(r#"<meta {key} content="{}">"#, escaped(content));
        let babel = r#"prefix="ifiction: http://babel.ifarchive.org/protocol/iFiction/" property="ifiction:ifid""#;
        let icon = match self.icon {
            Some(png) => address("image/png", png),
            None => address("image/svg+xml", include_bytes!("../../page/icon.svg")),
        };
        let elements = [
            Some(meta(r#"http-equiv="Content-Security-Policy""#, POLICY)),
            Some(format!("<title>{}</title>", escaped(title))),
            Some(meta(r#"property="og:title""#, title)),
            author.as_deref().map(|author| meta(r#"name="author""#, author)),
            language.as_deref().map(|tag| meta(r#"name="dcterms.language""#, tag)),
            ifid.as_ref().map(|ifid| meta(babel, &ifid.to_string())),
            Some(format!(r#"{GENERATOR} {}">"#, env!("CARGO_PKG_VERSION"))),
            Some(format!(r#"<link rel="icon" href="{icon}">"#)),
            Some(LOADING.into()),
        ];
        elements.into_iter().flatten().collect()
    }
}

/// What stands for a picture or a tune in the bundle: its signature, and then its number.
fn ticket(content: &[u8], number: u32) -> Vec<u8> {
    let signature = content.iter().copied().chain([0; SIGNATURE_BYTES]).take(SIGNATURE_BYTES);
    signature.chain(number.to_be_bytes()).collect()
}

fn address(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn data(attributes: &str, bytes: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(bytes);
    format!(r#"<script type="application/octet-stream" {attributes}>{text}</script>"#)
}
