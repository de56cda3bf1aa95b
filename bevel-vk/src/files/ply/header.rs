//! A PLY's header: its encoding, and the elements that follow.

use crate::files::Result;
use crate::files::text::{Keyword, Scanner};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

pub(super) struct Property {
    /// In lower case.
    pub name: String,
    /// The type of a list's length, if this is a list.
    pub length: Option<Scalar>,
    pub scalar: Scalar,
}

pub(super) struct Element {
    /// In lower case.
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// The pictures that `comment TextureFile` lines name.
    pub textures: Vec<String>,
}

impl Header {
    pub fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = &Element> {
        (self.elements.iter()).filter(move |element| element.name == name)
    }
}

/// Reads a header, leaving the scanner at the first byte of the data.
pub(super) fn read(scanner: &mut Scanner) -> Result<Header> {
    if !scanner
        .any_word()
        .is_some_and(|word| word.eq_ignore_ascii_case(b"ply"))
    {
        return Err(scanner.error("a PLY file begins with \"ply\""));
    }
    let bare_returns = scanner.rest().starts_with(b"\r") && !scanner.rest().starts_with(b"\r\n");
    let mut encoding = None;
    let (mut elements, mut textures) = (Vec::<Element>::new(), Vec::new());
    loop {
        scanner.next_line();
        let word = scanner.any_word().filter(|_| !scanner.rest().is_empty());
        let word = word.ok_or_else(|| scanner.missing("\"end_header\""))?;
        match (Keyword::new(word).get(), elements.last_mut()) {
            (b"format", _) => encoding = Some(read_encoding(scanner)?),
            (b"element", _) => elements.push(read_element(scanner)?),
            (b"property", Some(element)) => element.properties.push(read_property(scanner)?),
            (b"comment", _)
                if scanner
                    .word()
                    .is_some_and(|word| word.eq_ignore_ascii_case(b"texturefile")) =>
            {
                textures.push(String::from_utf8_lossy(scanner.rest_of_line()).into_owned());
            }
            (b"comment" | b"obj_info", _) => {}
            (b"end_header", _) => break,
            _ => return Err(scanner.wrong_word(word, "is not a header line")),
        }
    }
    let encoding = encoding.ok_or_else(|| scanner.error("the header has no \"format\" line"))?;
    // After a bare CR, a line feed would be the first byte of binary data.
    if bare_returns {
        scanner.advance(1)
    } else {
        scanner.next_line()
    }
    Ok(Header {
        encoding,
        elements,
        textures,
    })
}

fn word<'a>(scanner: &mut Scanner<'a>, what: &str) -> Result<&'a [u8]> {
    scanner.word().ok_or_else(|| scanner.missing(what))
}

fn name(scanner: &mut Scanner) -> Result<String> {
    Ok(String::from_utf8_lossy(word(scanner, "a name")?).to_lowercase())
}

fn read_encoding(scanner: &mut Scanner) -> Result<Encoding> {
    let word = word(scanner, "the encoding")?;
    match Keyword::new(word).get() {
        b"ascii" => Ok(Encoding::Text),
        b"binary_little_endian" => Ok(Encoding::LittleEndian),
        b"binary_big_endian" => Ok(Encoding::BigEndian),
        _ => Err(scanner.wrong_word(word, "is not a PLY encoding")),
    }
}

fn read_element(scanner: &mut Scanner) -> Result<Element> {
    let name = name(scanner)?;
    let word = word(scanner, "a count")?;
    let count = String::from_utf8_lossy(word)
        .parse()
        .map_err(|_| scanner.wrong_word(word, "is not a count"))?;
    Ok(Element {
        name,
        count,
        properties: Vec::new(),
    })
}

fn read_property(scanner: &mut Scanner) -> Result<Property> {
    let mut after_list = *scanner;
    let mut length = None;
    if after_list
        .word()
        .is_some_and(|word| word.eq_ignore_ascii_case(b"list"))
    {
        *scanner = after_list;
        length = Some(read_scalar(scanner)?);
    }
    Ok(Property {
        length,
        scalar: read_scalar(scanner)?,
        name: name(scanner)?,
    })
}

fn read_scalar(scanner: &mut Scanner) -> Result<Scalar> {
    let word = word(scanner, "a type")?;
    Ok(match Keyword::new(word).get() {
        b"char" | b"int8" => Scalar::I8,
        b"uchar" | b"uint8" => Scalar::U8,
        b"short" | b"int16" => Scalar::I16,
        b"ushort" | b"uint16" => Scalar::U16,
        b"int" | b"int32" => Scalar::I32,
        b"uint" | b"uint32" => Scalar::U32,
        b"float" | b"float32" => Scalar::F32,
        b"double" | b"float64" => Scalar::F64,
        _ => return Err(scanner.wrong_word(word, "is not a PLY type")),
    })
}
