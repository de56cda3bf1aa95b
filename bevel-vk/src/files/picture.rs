//! Pictures: PNG and EXR out, textures and environments in.

use std::io::{self, Cursor, Write};
use std::path::Path;

use image::codecs::hdr::HdrDecoder;
use image::codecs::openexr::OpenExrEncoder;
use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat,
    ImageReader,
};

use super::{Cause, Error, Result, folder, limits, write_atomically};

/// The light from every direction, as an equirectangular picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Environment {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Linear, top row first.
    pub rgb: Vec<[f32; 3]>,
}

/// Encodes 8-bit RGBA, top row first, as a PNG.
pub fn encode_png(writer: impl Write, [width, height]: [u32; 2], rgba: &[u8]) -> io::Result<()> {
    check_length([width, height], rgba.len())?;
    PngEncoder::new(writer)
        .write_image(rgba, width, height, ExtendedColorType::Rgba8)
        .map_err(to_io)
}

/// Writes 8-bit RGBA, top row first, as a PNG, atomically.
pub fn write_png(path: impl AsRef<Path>, size: [u32; 2], rgba: &[u8]) -> Result<(), Error> {
    write_atomically(path, |file| encode_png(file, size, rgba))
}

/// Writes 32-bit float RGBA, top row first, as a losslessly compressed EXR, atomically.
pub fn write_exr(
    path: impl AsRef<Path>,
    [width, height]: [u32; 2],
    rgba: &[f32],
) -> Result<(), Error> {
    write_atomically(path, |file| {
        check_length([width, height], rgba.len())?;
        // The encoder seeks, which a pipe cannot, and hides the system's reason for a failed write.
        let mut encoded = Cursor::new(Vec::new());
        OpenExrEncoder::new(&mut encoded)
            .write_image(
                bytemuck::cast_slice(rgba),
                width,
                height,
                ExtendedColorType::Rgba32F,
            )
            .map_err(to_io)?;
        file.write_all(encoded.get_ref())
    })
}

fn check_length([width, height]: [u32; 2], length: usize) -> io::Result<()> {
    if u128::from(width) * u128::from(height) * 4 != length as u128 {
        return Err(io::Error::other(format!(
            "{length} values are not a {width}x{height} RGBA picture"
        )));
    }
    Ok(())
}

fn to_io(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

/// Reads an equirectangular Radiance HDR or EXR picture. Every value is finite and not negative.
pub fn read_environment(path: impl AsRef<Path>) -> Result<Environment, Error> {
    let path = path.as_ref();
    environment(path).map_err(|cause| cause.at(path))
}

fn environment(path: &Path) -> Result<Environment> {
    /// The largest half float, which is what an overflowed sun was clipped from.
    const BRIGHTEST_HALF: f32 = 65_504.0;
    let bytes = folder::read(path)?;
    if bytes.is_empty() {
        return Err(Cause::Empty);
    }
    let format = image::guess_format(&bytes)
        .or_else(|_| ImageFormat::from_path(path))
        .ok();
    let picture = match format {
        // The strict decoder knows only one of the two signatures in use.
        Some(ImageFormat::Hdr) => {
            DynamicImage::from_decoder(within_limits(HdrDecoder::new_nonstrict(&bytes[..]))?)
                .map_err(unreadable)?
        }
        Some(ImageFormat::OpenExr) => decode(&bytes, format)?,
        _ => {
            let what = "this is not a high-dynamic-range picture".into();
            return Err(Cause::Unsupported {
                what,
                advice: "use an equirectangular .hdr or .exr",
            });
        }
    };
    let picture = picture.into_rgb32f();
    let (width, height) = picture.dimensions();
    let mut rgb = picture.into_raw().as_chunks().0.to_vec();
    for value in rgb.as_flattened_mut() {
        *value = if *value == f32::INFINITY {
            BRIGHTEST_HALF
        } else {
            value.max(0.0)
        };
    }
    Ok(Environment { width, height, rgb })
}

/// Reads a picture's header and checks its size. `hint` serves formats with no signature.
pub(super) fn open(bytes: &[u8], hint: Option<ImageFormat>) -> Result<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(hint) = hint {
        reader.set_format(hint);
    }
    within_limits(reader.with_guessed_format()?.into_decoder())
}

fn within_limits<D: ImageDecoder>(decoder: Result<D, ImageError>) -> Result<D> {
    let decoder = decoder.map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    limits::TEXTURE_SIDE.check(width.max(height))?;
    if width.min(height) == 0 {
        return Err(Cause::Empty);
    }
    limits::check_memory(decoder.total_bytes())?;
    Ok(decoder)
}

pub(super) fn decode(bytes: &[u8], hint: Option<ImageFormat>) -> Result<DynamicImage> {
    DynamicImage::from_decoder(open(bytes, hint)?).map_err(unreadable)
}

fn unreadable(error: ImageError) -> Cause {
    match error {
        ImageError::Unsupported(error) => Cause::Unsupported {
            what: error.to_string(),
            advice: "save it as PNG or JPEG",
        },
        other => Cause::Invalid(format!("the picture is damaged or cut short ({other})")),
    }
}
