//! Fields that are stored in a file.

use bevel_core::field::FieldView;

use super::Document;
use super::schema::StoredField as Extension;
use crate::files::error::invalid;
use crate::files::{Cause, Result};
use crate::model::{Model, StoredField};

/// The mesh extension that holds a field.
pub const FIELD_EXTENSION: &str = "BEVEL_field";

/// A damaged field is an error. One that no longer matches its mesh is left out, with a warning.
pub(super) fn add_fields(model: &mut Model, document: &Document) -> Result<()> {
    for (object, mesh) in document.root.meshes.iter().enumerate() {
        let Some(extension) = &mesh.extensions.field else {
            continue;
        };
        let stored = read(document, extension, model, object);
        match stored
            .map_err(|cause| cause.within(format_args!("mesh {object}: {FIELD_EXTENSION}")))?
        {
            Some(stored) => model.stored_fields.push(stored),
            None => model.warnings.push(format!(
                "mesh {object} has changed since its field was stored, so the field is built again"
            )),
        }
    }
    Ok(())
}

fn read(
    document: &Document,
    extension: &Extension,
    model: &Model,
    object: usize,
) -> Result<Option<StoredField>> {
    if !(extension.radius > 0.0 && extension.radius.is_finite()) {
        invalid!(
            "the radius must be a positive length, not {}",
            extension.radius
        );
    }
    let (words, []) = document.views.get(extension.buffer_view)?.as_chunks() else {
        invalid!("its buffer view is not a whole number of words");
    };
    let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
    let field = FieldView::new(&words)
        .map_err(|error| Cause::Invalid(format!("{error}; pack the file again")))?;
    let (matches, reach) = (field.matches(&model.objects[object].mesh()), field.radius());
    Ok(matches.then_some(StoredField {
        object,
        radius: extension.radius,
        reach,
        words,
    }))
}
