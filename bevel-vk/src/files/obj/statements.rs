//! Reading an OBJ's lines.

use std::collections::HashMap;

use super::{ABSENT, Contents, Corner, Run};
use crate::files::error::quoted;
use crate::files::text::{Keyword, Scanner};
use crate::files::{Cause, Result, limits, tidy};

/// Stands for a colour that a vertex does not give. Those given are opaque.
const NO_COLOR: [f32; 4] = [0.0; 4];

const KINDS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

struct Reader<'a> {
    scanner: Scanner<'a>,
    contents: Contents,
    /// The faces since the object, material or smoothing group last changed.
    run: Run,
    material_numbers: HashMap<&'a [u8], usize>,
    /// For each kind of index, the highest that pointed past what had been read, and where.
    ahead: [Option<(u32, Scanner<'a>)>; 3],
    triangles: usize,
    has_curves: bool,
    first_unknown: Option<Cause>,
}

pub(super) fn read(text: &[u8]) -> Result<Contents> {
    let contents = Contents {
        face_starts: vec![0],
        objects: vec![String::new()],
        materials: vec![Vec::new()],
        ..Contents::default()
    };
    let mut reader = Reader {
        scanner: Scanner::new(text),
        contents,
        run: Run::default(),
        material_numbers: HashMap::from([(&b""[..], 0)]),
        ahead: [None; 3],
        triangles: 0,
        has_curves: false,
        first_unknown: None,
    };
    while let Some(word) = reader.scanner.any_word() {
        match word {
            b"v" | b"V" => reader.position()?,
            b"f" | b"F" => reader.face()?,
            b"vn" => reader.normal()?,
            b"vt" => reader.uv()?,
            _ => reader.rare_statement(word)?,
        }
        reader.scanner.next_line();
    }
    reader.finish()
}

impl<'a> Reader<'a> {
    fn rare_statement(&mut self, word: &'a [u8]) -> Result<()> {
        match Keyword::new(word).get() {
            b"vn" => self.normal()?,
            b"vt" => self.uv()?,
            b"fo" => self.face()?,
            b"o" => self.object(),
            b"s" => self.smoothing_group()?,
            b"usemtl" => self.material(),
            b"mtllib" => {
                let names = String::from_utf8_lossy(self.scanner.rest_of_line());
                self.contents.libraries.push(names.into_owned());
            }
            b"surf" => {
                self.has_curves = true;
                self.skip_statement();
            }
            b"g" | b"l" | b"p" | b"vp" | b"mg" | b"cstype" | b"deg" | b"bmat" | b"step"
            | b"curv" | b"curv2" | b"parm" | b"trim" | b"hole" | b"scrv" | b"sp" | b"end"
            | b"con" | b"bevel" | b"c_interp" | b"d_interp" | b"lod" | b"maplib" | b"usemap"
            | b"shadow_obj" | b"trace_obj" | b"ctech" | b"stech" => self.skip_statement(),
            // A vertex or face run together with its numbers: skipping it would shift every later index.
            [b'v' | b'f', b'0'..=b'9' | b'-' | b',' | b';' | 0x80.., ..] => {
                return Err(self
                    .scanner
                    .error(format!("{} needs spaces between its parts", quoted(word))));
            }
            _ if self.first_unknown.is_some() => {}
            _ => {
                self.first_unknown = Some(
                    self.scanner
                        .error(format!("{} is not an OBJ statement", quoted(word))),
                )
            }
        }
        Ok(())
    }

    fn skip_statement(&mut self) {
        while self.scanner.word().is_some() {}
    }

    #[inline]
    fn position(&mut self) -> Result<()> {
        self.contents.positions.push(self.scanner.numbers()?);
        if self.scanner.has_word() {
            self.color()
        } else {
            Ok(())
        }
    }

    /// What follows a position: a weight, which only curves use, or a colour with or without alpha.
    fn color(&mut self) -> Result<()> {
        let mut color = [1.0; 4];
        let mut count = 0;
        while self.scanner.has_word() {
            color[count.min(3)] = self.scanner.number()?;
            count += 1;
        }
        match count {
            1 => {}
            3 | 4 => {
                let Contents {
                    colors, positions, ..
                } = &mut self.contents;
                colors.resize(positions.len() - 1, NO_COLOR);
                colors.push([color[0], color[1], color[2], 1.0]);
            }
            _ => {
                return Err(self.scanner.error(format!(
                    "a vertex has {} numbers, not 3, 4, 6 or 7",
                    3 + count
                )));
            }
        }
        Ok(())
    }

    #[inline]
    fn normal(&mut self) -> Result<()> {
        self.contents.normals.push(self.scanner.numbers()?);
        Ok(())
    }

    #[inline]
    fn uv(&mut self) -> Result<()> {
        let u = self.scanner.number()?;
        let v = if self.scanner.has_word() {
            self.scanner.number()?
        } else {
            0.0
        };
        self.contents.uvs.push([u, 1.0 - v]);
        self.skip_statement();
        Ok(())
    }

    #[inline]
    fn face(&mut self) -> Result<()> {
        let start = self.contents.corners.len();
        while self.scanner.has_word() {
            let corner = self.corner()?;
            self.contents.corners.push(corner);
        }
        let corners = &self.contents.corners[start..];
        if self.scanner.rest().is_empty() && !is_whole(corners) {
            return Err(self.scanner.missing("the end of a face"));
        }
        if corners.len() < 3 {
            // Older exporters write loose edges as faces.
            self.contents.corners.truncate(start);
            return Ok(());
        }
        self.triangles += corners.len() - 2;
        limits::POLYGON_CORNERS.check(corners.len())?;
        limits::TRIANGLES.check(self.triangles)?;
        self.contents
            .face_starts
            .push(self.contents.corners.len() as u32);
        self.run.faces.end += 1;
        Ok(())
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline]
    fn corner(&mut self) -> Result<Corner> {
        let text = self.scanner.rest();
        let mut indices = [ABSENT; 3];
        let mut length = 0;
        for (kind, index) in indices.iter_mut().enumerate() {
            if let Some((number, digits)) = integer(&text[length..]) {
                *index = self.resolve(kind, number)?;
                length += digits;
            }
            if text.get(length) != Some(&b'/') {
                break;
            }
            length += 1;
        }
        let [position, uv, normal] = indices;
        if position == ABSENT || !self.scanner.word_ends_at(length) {
            let word = self.scanner.word().unwrap_or_default();
            return Err(self
                .scanner
                .wrong_word(word, "is not a face corner, such as 7, 7/2 or 7/2/5"));
        }
        self.scanner.advance(length);
        Ok(Corner {
            position,
            uv,
            normal,
        })
    }

    fn count(&self, kind: usize) -> usize {
        [
            self.contents.positions.len(),
            self.contents.uvs.len(),
            self.contents.normals.len(),
        ][kind]
    }

    /// Positive numbers count from one, and negative ones back from the latest.
    #[inline]
    fn resolve(&mut self, kind: usize, number: i64) -> Result<u32> {
        let count = self.count(kind) as i64;
        let index = if number < 0 {
            count + number
        } else {
            number - 1
        };
        if (0..count).contains(&index) {
            Ok(index as u32)
        } else {
            self.resolve_ahead(kind, number)
        }
    }

    #[cold]
    fn resolve_ahead(&mut self, kind: usize, number: i64) -> Result<u32> {
        match u32::try_from(number) {
            // Some exporters write a zero for a texture coordinate or normal that they do not have.
            Ok(0) if kind > 0 => Ok(ABSENT),
            Ok(0) => Err(self
                .scanner
                .error("a face uses vertex 0, but OBJ counts from 1")),
            Ok(number) => {
                if self.ahead[kind].is_none_or(|(highest, _)| number > highest) {
                    self.ahead[kind] = Some((number, self.scanner));
                }
                Ok(number - 1)
            }
            Err(_) => Err(self.out_of_range(&self.scanner, kind, number)),
        }
    }

    fn out_of_range(&self, place: &Scanner, kind: usize, number: i64) -> Cause {
        let (name, count) = (KINDS[kind], self.count(kind));
        place.error(format!(
            "{name} index {number} is out of range: there are {count}"
        ))
    }

    fn object(&mut self) {
        self.end_run();
        self.run.object = self.contents.objects.len();
        self.contents
            .objects
            .push(String::from_utf8_lossy(self.scanner.rest_of_line()).into_owned());
    }

    fn material(&mut self) {
        self.end_run();
        let name = self.scanner.rest_of_line();
        let materials = &mut self.contents.materials;
        self.run.material = *self.material_numbers.entry(name).or_insert_with(|| {
            materials.push(name.to_vec());
            materials.len() - 1
        });
    }

    fn smoothing_group(&mut self) -> Result<()> {
        self.end_run();
        let word = self.scanner.word().unwrap_or(b"off");
        self.run.smoothing = match (Keyword::new(word).get(), integer(word)) {
            (b"off" | b"null", _) => 0,
            (b"on", _) => 1,
            (_, Some((group, length))) if length == word.len() => group as u32,
            _ => {
                return Err(self
                    .scanner
                    .error(format!("{} is not a smoothing group", quoted(word))));
            }
        };
        Ok(())
    }

    fn end_run(&mut self) {
        if !self.run.faces.is_empty() {
            self.contents.runs.push(self.run.clone());
            self.run.faces.start = self.run.faces.end;
        }
    }

    fn finish(mut self) -> Result<Contents> {
        self.end_run();
        for (kind, ahead) in self.ahead.iter().enumerate() {
            if let Some((number, place)) =
                ahead.filter(|&(number, _)| number as usize > self.count(kind))
            {
                return Err(self.out_of_range(&place, kind, number.into()));
            }
        }
        match self.first_unknown {
            Some(unknown) if self.triangles == 0 => return Err(unknown),
            Some(unknown) => self
                .contents
                .warnings
                .push(format!("{unknown}; lines like it are skipped")),
            None => {}
        }
        if self.has_curves {
            self.contents
                .warnings
                .push("free-form surfaces are left out; export them as polygons".into());
        }
        let colors = &mut self.contents.colors;
        tidy::linearize(colors, None);
        colors
            .iter_mut()
            .filter(|color| **color == NO_COLOR)
            .for_each(|color| *color = [1.0; 4]);
        Ok(self.contents)
    }
}

/// Whether a face that ends with the file looks complete: enough corners, all of one form.
fn is_whole(corners: &[Corner]) -> bool {
    let form = |corner: &Corner| (corner.uv == ABSENT, corner.normal == ABSENT);
    corners.len() >= 3
        && corners
            .iter()
            .all(|corner| form(corner) == form(&corners[0]))
}

/// The integer that some text starts with, and its length. A huge one saturates.
#[inline]
fn integer(text: &[u8]) -> Option<(i64, usize)> {
    let signed = usize::from(matches!(text, [b'-' | b'+', ..]));
    let mut length = signed;
    let mut value: i64 = 0;
    while let Some(digit @ b'0'..=b'9') = text.get(length) {
        value = (value * 10 + i64::from(digit - b'0')).min(i64::MAX / 16);
        length += 1;
    }
    (length > signed).then(|| (if text[0] == b'-' { -value } else { value }, length))
}
