//! Request bodies that are files.

use app::rules::common::refusal::Refusal;
use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, header};
use futures::StreamExt;

/// Room for a form's own lines around its file.
const FORM_OVERHEAD: usize = 4096;

pub enum Unread {
    TooLarge,
    Broken,
}

impl Unread {
    pub fn refusal(self, too_large: Refusal) -> Refusal {
        match self {
            Unread::TooLarge => too_large,
            Unread::Broken => Refusal::new("The file didn't arrive whole. Try again."),
        }
    }
}

/// One that says it is too large is refused before it is read.
pub async fn whole(headers: &HeaderMap, body: Body, most: usize) -> Result<Bytes, Unread> {
    let declared = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if declared.is_some_and(|length| length > most) {
        return Err(Unread::TooLarge);
    }
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        bytes.extend_from_slice(&chunk.map_err(|_| Unread::Broken)?);
        if bytes.len() > most {
            return Err(Unread::TooLarge);
        }
    }
    Ok(bytes.into())
}

/// The body itself, or the first field of a form.
pub async fn file(request: Request, most: usize) -> Result<Bytes, Unread> {
    let (head, body) = request.into_parts();
    let boundary =
        head.headers.get(header::CONTENT_TYPE).and_then(|kind| multer::parse_boundary(kind.to_str().ok()?).ok());
    let body = whole(&head.headers, body, most + if boundary.is_some() { FORM_OVERHEAD } else { 0 }).await?;
    let Some(boundary) = boundary else { return Ok(body) };
    let mut form = multer::Multipart::new(Body::from(body).into_data_stream(), boundary);
    let field = form.next_field().await.ok().flatten().ok_or(Unread::Broken)?;
    Some(field.bytes().await.map_err(|_| Unread::Broken)?).filter(|file| file.len() <= most).ok_or(Unread::TooLarge)
}
