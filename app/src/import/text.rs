//! Text as people really save it.

use crate::rules::common::prelude::*;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"%PDF-", "a PDF. Select the text in it, copy it, and paste that"),
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file. Save it as a plain .xlsx or as CSV"),
    (b"\x89PNG", "a picture, and Import reads only text"),
    (b"\xFF\xD8\xFF", "a picture, and Import reads only text"),
    (b"\x1F\x8B", "a compressed file. Unpack it first"),
    (b"PK\x03\x04", "a zip file. Unpack it first"),
    (b"{\\rtf", "rich text. Save it as plain text, or paste it"),
];

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(2000)];
    let mostly_zero = |from| start.iter().skip(from).step_by(2).filter(|byte| **byte == 0).count() * 4 > start.len();
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if mostly_zero(1) => UTF_16LE,
        None if mostly_zero(0) => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    }
}

/// Its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Refusal::new(format!("That is {what}.")));
    }
    let (text, encoding, damaged) = encoding_of(bytes).decode(bytes);
    require(!damaged, format!("That is damaged {} text. Save it again, as UTF-8.", encoding.name()))?;
    let unprintable = text.chars().take(4000).filter(|c| c.is_control() && !c.is_whitespace()).count();
    require(unprintable <= 2 + text.len().min(4000) / 50, "That is not text, JSON or an .xlsx workbook.")?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() })
}

/// Without the code fence that chat programs put around it.
pub fn unfenced(text: &str) -> &str {
    let inner = text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.strip_suffix("```"));
    inner.unwrap_or(text)
}

/// With typography and Markdown's emphasis made plain. An em dash stays, since stat blocks use it for "none".
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.replace("**", "").replace("__", "").chars() {
        match c {
            '−' | '–' | '‐' | '‑' | '‒' => plain.push('-'),
            '×' | '\u{f0d7}' => plain.push('x'),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            'ﬀ' => plain.push_str("ff"),
            '！'..='～' => plain.extend(char::from_u32(u32::from(c) - 0xFEE0)),
            '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            '\n' | '\t' => plain.push(c),
            '\u{c}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            c if c.is_whitespace() || c.is_control() => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Without Markdown's marks at its ends.
pub fn bare(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || "#>*_`".contains(c))
}

/// Only the tags that format text go: anything else in angle brackets is the writer's own.
pub fn untagged(text: &str) -> String {
    let text = pattern!(r"(?i)</(?:p|li|div|h[1-6]|tr)>|<br\s*/?>").replace_all(text, "\n");
    let tags = pattern!(
        r"(?i)</?(?:[abipsu]|em|strong|span|div|li|[ou]l|h[1-6r]|t[rdh]|table|tbody|thead|sup|sub|img|section|blockquote|font)(?:\s[^<>]*)?/?>"
    );
    tags.replace_all(&text, "").into()
}

pub fn from_html(html: &str) -> String {
    let text = html_escape::decode_html_entities(&untagged(html)).into_owned();
    text.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A heading in capitals becomes a name like any other.
pub fn titled(text: &str) -> String {
    let text = one_line(bare(text));
    if text.chars().any(char::is_lowercase) {
        return text;
    }
    let mut last = ' ';
    let recase = |c: char| {
        let starts = !std::mem::replace(&mut last, c).is_alphanumeric();
        if starts { c.to_string() } else { c.to_lowercase().to_string() }
    };
    let text: String = text.chars().map(recase).collect();
    let text = pattern!(r"(['’])S\b").replace_all(&text, "${1}s").into_owned();
    [" Of ", " The ", " And ", " From ", " To "]
        .iter()
        .fold(text, |text, word| text.replace(word, &word.to_lowercase()))
}

pub fn name(text: &str, otherwise: &str, warnings: &mut Vec<String>) -> Name {
    let text = one_line(text);
    let name = Some(Name::of(&text)).filter(|name| !name.as_str().is_empty()).unwrap_or(Name::of(otherwise));
    if text.chars().count() > Name::LONGEST {
        warnings.push(format!("A name has 60 characters at most, so one was cut to “{name}”."));
    }
    name
}

pub fn notes(lines: &[String], of: &Name, warnings: &mut Vec<String>) -> Notes {
    let text = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    if text.chars().count() > Notes::LONGEST {
        warnings.push(format!("{of}: notes have 20,000 characters at most, so the rest is left out."));
    }
    Notes::of(&text)
}

pub fn starts_with_an_ability(text: &str) -> bool {
    pattern!(r"(?i)^ *(?:Str|Dex|Con|Int|Wis|Cha)(?:ength|terity|stitution|elligence|dom|risma)?\b").is_match(text)
}

pub fn unread_attack(of: &Name, printed: &str) -> String {
    format!("{of}: the attack “{printed:.80}” can't be rolled. It is kept in the notes.")
}

/// Splits at each of `separators` that is outside brackets.
pub fn split_outside<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut from = 0;
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth = (depth + i32::from(c == '(') - i32::from(c == ')')).max(0);
        if let Some(separator) = separators.iter().find(|it| depth == 0 && at >= from && text[at..].starts_with(**it)) {
            pieces.push(&text[from..at]);
            from = at + separator.len();
        }
    }
    pieces.into_iter().chain([&text[from..]]).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// Joins lines that a PDF wrapped. A blank line, or one that `starts` a paragraph after a full stop, stays a break.
pub fn paragraphs<'a>(lines: impl IntoIterator<Item = &'a str>, starts: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut paragraphs, mut broken): (Vec<String>, bool) = (Vec::new(), true);
    for line in lines.into_iter().map(|line| one_line(line.trim_start_matches(['>', '#']))) {
        let was_broken = std::mem::replace(&mut broken, line.is_empty());
        match paragraphs.last_mut() {
            _ if line.is_empty() => {}
            Some(last) if !(was_broken || (last.ends_with(['.', '!', '?', ')']) && starts(&line))) => {
                *last += &format!(" {line}")
            }
            _ => paragraphs.push(line),
        }
    }
    paragraphs
}
