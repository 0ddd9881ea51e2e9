//! Random keys and join codes.

use app::table::{JoinCode, KeyHash};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use rand::RngExt;
use sha2::{Digest, Sha256};

/// 192 random bits. It has no `Debug` or `Display`, so that it can't slip into a log.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn fresh() -> Secret {
        Secret(URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>()))
    }

    pub fn presented(text: &str) -> Secret {
        Secret(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> KeyHash {
        KeyHash(URL_SAFE_NO_PAD.encode(Sha256::digest(&self.0)))
    }
}

pub fn fresh_code() -> JoinCode {
    JoinCode::random(|below| rand::rng().random_range(0..below))
}
