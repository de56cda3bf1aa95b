//! Words and numbers, line by line, for OBJ, MTL, STL and PLY.
//!
//! These formats have no declared encoding, so names stay bytes until they are shown.

use encoding_rs::{Encoding, UTF_8};

use super::error::quoted;
use super::{Cause, Result};

/// The text after any byte-order mark, in an encoding that extends ASCII.
pub(super) fn without_bom(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, length)) if encoding == UTF_8 => drop(bytes.drain(..length)),
        Some((encoding, _)) => bytes = encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => {}
    }
    bytes
}

/// A place in a text. Lines end in LF, CRLF or CR; `#` starts a comment; `\` continues a line.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

/// Control characters count as blanks, which covers NUL padding and DOS's end-of-file mark.
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The text after the line end that it starts with.
fn past_line_end(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\r\n")
        .or(text.get(1..))
        .unwrap_or_default()
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, rest: text }
    }

    /// Everything not yet read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn advance(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// Whether a word ends after this many more bytes.
    #[inline]
    pub fn word_ends_at(&self, bytes: usize) -> bool {
        self.rest
            .get(bytes)
            .is_none_or(|&byte| is_space(byte) || matches!(byte, b'\\' | b'#'))
    }

    /// Moves to the next word on this line, if there is one.
    #[inline]
    pub fn has_word(&mut self) -> bool {
        loop {
            let here = self.rest;
            match here {
                [] | [b'\n' | b'\r' | b'#', ..] => return false,
                [byte, rest @ ..] if is_space(*byte) => self.rest = rest,
                [b'\\', ..] if self.continue_line() => {}
                _ => return true,
            }
        }
    }

    #[cold]
    fn continue_line(&mut self) -> bool {
        let after = &self.rest[1..];
        let blanks = after
            .iter()
            .take_while(|&&byte| matches!(byte, b' ' | b'\t'))
            .count();
        let continued = after.get(blanks).is_none_or(|&byte| is_line_end(byte));
        if continued {
            self.rest = past_line_end(&after[blanks..]);
        }
        continued
    }

    /// The next word on this line.
    #[inline]
    pub fn word(&mut self) -> Option<&'a [u8]> {
        if !self.has_word() {
            return None;
        }
        let length = self
            .rest
            .iter()
            .position(|&byte| is_space(byte))
            .unwrap_or(self.rest.len());
        self.rest.split_off(..length)
    }

    /// Moves to the next word, on this line or a later one, if there is one.
    #[inline]
    pub fn find_word(&mut self) -> bool {
        while !self.has_word() {
            if self.rest.is_empty() {
                return false;
            }
            self.next_line();
        }
        true
    }

    /// The next word, on this line or a later one.
    #[inline]
    pub fn any_word(&mut self) -> Option<&'a [u8]> {
        self.find_word();
        self.word()
    }

    /// The rest of this line as it stands, trimmed: a name or a path.
    #[inline]
    pub fn rest_of_line(&mut self) -> &'a [u8] {
        let length = match self.rest {
            [b'\n' | b'\r', ..] => 0,
            rest => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
        };
        self.rest
            .split_off(..length)
            .unwrap_or_default()
            .trim_ascii()
    }

    #[inline]
    pub fn next_line(&mut self) {
        self.rest_of_line();
        self.rest = past_line_end(self.rest);
    }

    /// The next word on this line, if it is a number of this type; otherwise nothing is read.
    #[inline]
    pub fn try_number<T: fast_float2::FastFloat>(&mut self) -> Option<T> {
        if !self.has_word() {
            return None;
        }
        let (value, length) = fast_float2::parse_partial(self.rest).ok()?;
        // Some Windows programs print infinity as 1.#INF, which is not 1 and a comment.
        if !self.word_ends_at(length) || self.rest[length - 1..].starts_with(b".#") {
            return None;
        }
        self.advance(length);
        Some(value)
    }

    /// The next word on this line, which must be a finite number.
    #[inline]
    pub fn number(&mut self) -> Result<f32> {
        let before = *self;
        self.try_number()
            .filter(|value: &f32| value.is_finite())
            .ok_or_else(|| before.not_a_number())
    }

    #[inline]
    pub fn numbers<const N: usize>(&mut self) -> Result<[f32; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    /// Explains why the next word is not a finite number.
    #[cold]
    pub fn not_a_number(mut self) -> Cause {
        let Some(word) = self.word() else {
            return self.missing("a number");
        };
        let is_number = |word: &[u8]| fast_float2::parse::<f32, _>(word).is_ok();
        let pointed: Vec<u8> = word
            .iter()
            .map(|&byte| if byte == b',' { b'.' } else { byte })
            .collect();
        let problem = if is_number(word) {
            "is not a finite 32-bit number"
        } else if is_number(&pointed) && !word.ends_with(b",") {
            "has a decimal comma; export again with decimal points"
        } else {
            "is not a number"
        };
        self.wrong_word(word, problem)
    }

    /// The error for the word just read, which may be only the start of one if the text ends there.
    #[cold]
    pub fn wrong_word(&self, word: &[u8], problem: &str) -> Cause {
        let hint = if self.rest.is_empty() {
            "; the file may be cut short"
        } else {
            ""
        };
        self.error(format!("{} {problem}{hint}", quoted(word)))
    }

    /// The error for a line, or a whole text, that ends too early.
    #[cold]
    pub fn missing(&self, what: &str) -> Cause {
        if self.rest.trim_ascii().is_empty() {
            self.error(format!("{what} is missing; the file is cut short"))
        } else {
            self.error(format!("{what} is missing"))
        }
    }

    /// An error on this line. Lines are counted only now, to keep the reading loops short.
    #[cold]
    pub fn error(&self, problem: impl Into<String>) -> Cause {
        let read = self.text.len() - self.rest.len();
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', &self.text[..read]);
        let line = 1 + line_ends
            .filter(|&at| !self.text[at..].starts_with(b"\r\n"))
            .count();
        Cause::Line {
            line,
            problem: problem.into(),
        }
    }
}

/// A short word in lower case, for matching keywords without allocating.
pub(super) struct Keyword {
    bytes: [u8; 24],
    length: usize,
}

impl Keyword {
    /// A word too long to be a keyword matches none.
    #[inline]
    pub fn new(word: &[u8]) -> Self {
        let mut bytes = [0; 24];
        for (lower, byte) in bytes.iter_mut().zip(word) {
            *lower = byte.to_ascii_lowercase();
        }
        Self {
            length: word.len().min(bytes.len()),
            bytes,
        }
    }

    #[inline]
    pub fn get(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}
