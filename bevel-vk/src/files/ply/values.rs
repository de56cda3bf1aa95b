//! The numbers after a PLY's header, in each encoding.

use super::header::Scalar;
use crate::files::error::invalid;
use crate::files::text::Scanner;
use crate::files::{Cause, Result};

const SURPLUS: &str = "there is more data than the header declares";

pub(super) trait Values {
    /// Bytes not yet read. Every value takes at least one.
    fn remaining(&self) -> usize;
    /// The next value of this row.
    fn next(&mut self, scalar: Scalar) -> Result<f64>;
    /// Moves to the next row.
    fn end_row(&mut self) -> Result<()>;
    /// Checks that nothing is left.
    fn finish(self) -> Result<()>;
}

impl Values for Scanner<'_> {
    fn remaining(&self) -> usize {
        self.rest().len()
    }

    #[inline]
    fn next(&mut self, _: Scalar) -> Result<f64> {
        self.try_number().ok_or_else(|| self.not_a_number())
    }

    #[inline]
    fn end_row(&mut self) -> Result<()> {
        if self.has_word() {
            return Err(self.error("the line has more values than the header declares"));
        }
        self.find_word();
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        if self.find_word() {
            Err(self.error(SURPLUS))
        } else {
            Ok(())
        }
    }
}

pub(super) struct Binary<'a, const BIG_ENDIAN: bool>(pub &'a [u8]);

impl<const BIG_ENDIAN: bool> Binary<'_, BIG_ENDIAN> {
    /// The next bytes, least significant first.
    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
        let mut bytes = *bytes;
        if BIG_ENDIAN {
            bytes.reverse();
        }
        Ok(bytes)
    }
}

#[cold]
fn cut_short() -> Cause {
    Cause::Invalid("the file is cut short".into())
}

impl<const BIG_ENDIAN: bool> Values for Binary<'_, BIG_ENDIAN> {
    fn remaining(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn next(&mut self, scalar: Scalar) -> Result<f64> {
        Ok(match scalar {
            Scalar::I8 => i8::from_le_bytes(self.take()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.take()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.take()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.take()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.take()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.take()?).into(),
            Scalar::F32 => f32::from_le_bytes(self.take()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.take()?),
        })
    }

    fn end_row(&mut self) -> Result<()> {
        Ok(())
    }

    fn finish(self) -> Result<()> {
        if self
            .0
            .iter()
            .any(|&byte| byte != 0 && !byte.is_ascii_whitespace())
        {
            invalid!("{SURPLUS}");
        }
        Ok(())
    }
}
