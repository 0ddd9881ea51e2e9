//! Other programs' JSON. Their versions disagree on types and leave fields out, so it is read leniently, and each
//! value goes into a type of ours at once.

use super::text;
use crate::rules::common::prelude::*;
use serde_json::Value;

pub fn is_meant_by(text: &str) -> bool {
    pattern!(r#"\A\s*(?:\[\s*)*(?:\{\s*(?:["'}“]|//|\z)|\]\s*\z|\z)|\A\s*\[{3}"#).is_match(text)
}

/// Gives a warning too, if it took mending.
pub fn parse(text: &str) -> Result<(Value, Option<String>), Refusal> {
    let error = match serde_json::from_str(text) {
        Ok(value) => return Ok((value, None)),
        Err(error) => error,
    };
    let mended = serde_json::from_str(&escaping_controls(text)).map_err(|error| match error.to_string() {
        said if said.starts_with("recursion") => Refusal::new("That JSON is nested more than 128 deep."),
        _ if error.is_eof() => {
            Refusal::new(format!("That JSON is cut short at line {}. Copy or save all of it.", error.line()))
        }
        said => Refusal::new(format!("That is not valid JSON: {said}.")),
    })?;
    let what = match error.to_string().starts_with("control") {
        true => "a raw tab or line break inside a text",
        false => "a non-breaking space",
    };
    let warning = format!("Line {} has {what}, which JSON forbids. It was read as a space.", error.line());
    Ok((mended, Some(warning)))
}

fn escaping_controls(text: &str) -> String {
    let mut quoted = false;
    let mut escaped = false;
    let mend = |c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        if (quoted && c < ' ') || (!quoted && c == '\u{a0}') { ' ' } else { c }
    };
    text.chars().map(mend).collect()
}

#[derive(Clone, Copy)]
pub struct Node<'a>(&'a Value);

impl<'a> Node<'a> {
    /// One document, perhaps alone in a list.
    pub fn root(document: &'a Value) -> Result<Node<'a>, Refusal> {
        match document.as_array().map(Vec::as_slice) {
            None => Ok(Node(document)),
            Some([only]) => Ok(Node(only)),
            Some(all) => {
                Err(Refusal::new(format!("That JSON is a list of {} things. Import one at a time.", all.len())))
            }
        }
    }

    /// A path such as `level.value`. What isn't there is null.
    pub fn get(self, path: &str) -> Node<'a> {
        Node(path.split('.').fold(self.0, |value, key| &value[key]))
    }

    pub fn or(self, other: Node<'a>) -> Node<'a> {
        if self.exists() { self } else { other }
    }

    pub fn exists(self) -> bool {
        !self.0.is_null()
    }

    pub fn is_list(self) -> bool {
        self.0.is_array()
    }

    pub fn each(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.0.as_array().into_iter().flatten().map(Node)
    }

    /// A number is text too.
    pub fn text(self) -> String {
        match self.0 {
            Value::String(text) => text.trim().into(),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        }
    }

    pub fn is_true(self) -> bool {
        self.0.as_bool().unwrap_or_else(|| self.text().eq_ignore_ascii_case("true"))
    }

    /// Within ±9,999,999, so that sums of a few can't overflow.
    pub fn whole(self) -> Option<i32> {
        let number = text::plain(&self.text()).parse::<f64>().ok()?;
        (number.fract() == 0.0 && number.abs() < 1e7).then_some(number as i32)
    }

    pub fn needed<T: TryFrom<i64, Error = Refusal>>(self, path: &str) -> Result<T, Refusal> {
        let node = self.get(path);
        require(node.exists(), format!("The file has no “{path}”."))?;
        let number = node
            .whole()
            .ok_or_else(|| Refusal::new(format!("“{path}” must be a whole number, not {:.40}.", node.0.to_string())))?;
        T::try_from(number.into()).map_err(|why| Refusal::new(format!("“{path}”: {why}")))
    }

    /// As `needed`, for a figure that may be left out or blank.
    pub fn optional<T: TryFrom<i64, Error = Refusal>>(self, path: &str, otherwise: i64) -> Result<T, Refusal> {
        if self.get(path).exists() && self.get(path).0 != "" { self.needed(path) } else { T::try_from(otherwise) }
    }
}
