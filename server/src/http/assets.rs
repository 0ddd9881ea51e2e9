//! The wasm, styles and fonts, embedded and compressed by the build script.

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};

struct Asset {
    name: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
    brotli: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// It holds a hash of all the files, so browsers may keep them for good.
pub fn base() -> String {
    format!("/pkg/{BUILD}")
}

pub async fn serve(Path((build, name)): Path<(String, String)>, headers: HeaderMap) -> Response {
    let Some(asset) = ASSETS.iter().find(|asset| asset.name == name && build == BUILD) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let accepts = |encoding: &str| accepted.split(',').any(|each| each.trim() == encoding);
    let packed = [("br", asset.brotli), ("gzip", asset.gzip)].into_iter().find(|(encoding, _)| accepts(encoding));
    let kind = match name.rsplit('.').next() {
        Some("wasm") => "application/wasm",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    let encoding = AppendHeaders(packed.map(|(encoding, _)| (header::CONTENT_ENCODING, encoding)));
    (headers, encoding, packed.map_or(asset.plain, |(_, bytes)| bytes)).into_response()
}
