//! The content security policy. The one inline style and script are allowed by their hashes.

use super::assets::FOR_PAGES;
use axum::http::HeaderValue;
use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

pub static USUAL: LazyLock<HeaderValue> = LazyLock::new(|| policy("; frame-ancestors 'none'"));
/// Other tabletops may put the display in a frame.
pub static DISPLAYS: LazyLock<HeaderValue> = LazyLock::new(|| policy(""));

fn policy(framing: &str) -> HeaderValue {
    let [script, style] = [&FOR_PAGES.early, &FOR_PAGES.style].map(|text| STANDARD.encode(Sha256::digest(text)));
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'sha256-{script}'; style-src 'self' 'sha256-{style}'; \
         img-src 'self'; font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; \
         base-uri 'none'{framing}"
    );
    policy.try_into().expect("base64 fits in a header")
}
