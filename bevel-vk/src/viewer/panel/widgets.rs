//! Rows of the panel: a label, then a control for one option.

use std::ops::RangeInclusive;

use egui::{CollapsingHeader, ComboBox, Grid, Slider, SliderClamping, Ui};

use crate::cli::options::{Named, Numbers};

/// A collapsible part of the panel. Returns whether it is open.
pub(super) fn section(
    ui: &mut Ui,
    title: &str,
    open: bool,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let header = CollapsingHeader::new(egui::RichText::new(title).strong()).default_open(open);
    header.show_unindented(ui, contents).body_returned.is_some()
}

/// Labels and controls in two columns.
pub(super) fn table(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    Grid::new(ui.next_auto_id())
        .num_columns(2)
        .min_col_width(96.0)
        .show(ui, rows);
}

pub(super) fn row<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    ui.label(label);
    let result = ui.horizontal(control).inner;
    ui.end_row();
    result
}

pub(super) fn menu<T: Named>(ui: &mut Ui, id: &str, value: &mut T) {
    let mut chosen = *value;
    ComboBox::from_id_salt(id)
        .selected_text(value.name())
        .show_ui(ui, |ui| {
            for &(name, option) in T::NAMES {
                ui.selectable_value(&mut chosen, option, name);
            }
        });
    *value = chosen;
}

pub(super) fn choice<T: Named>(ui: &mut Ui, label: &str, value: &mut T) {
    row(ui, label, |ui| match T::NAMES.len() {
        ..=3 if T::NAMES.iter().all(|(name, _)| name.len() < 8) => {
            for &(name, option) in T::NAMES {
                ui.selectable_value(value, option, name);
            }
        }
        _ => menu(ui, label, value),
    });
}

/// Chooses one of a model's names, or none.
pub(super) fn name_menu(
    ui: &mut Ui,
    label: &str,
    none: &str,
    names: impl Iterator<Item = String>,
    value: &mut Option<String>,
) -> bool {
    let before = value.clone();
    let menu = ComboBox::from_id_salt(label)
        .truncate()
        .width(150.0)
        .selected_text(before.as_deref().unwrap_or(none));
    row(ui, label, |ui| {
        menu.show_ui(ui, |ui| {
            ui.selectable_value(value, None, none);
            for name in names {
                ui.selectable_value(value, Some(name.clone()), name);
            }
        })
    });
    *value != before
}

/// A value from the command line may lie beyond the slider, and is left there until it is dragged.
pub(super) fn slide(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
    Slider::new(value, range).clamping(SliderClamping::Edits)
}

pub(super) fn slider(
    ui: &mut Ui,
    label: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
) -> bool {
    row(ui, label, |ui| ui.add(slide(value, range)).changed())
}

pub(super) fn switch(ui: &mut Ui, label: &str, value: &mut bool) -> bool {
    row(ui, label, |ui| ui.checkbox(value, "").changed())
}

/// Shows the file's own value until the user changes it.
pub(super) fn replace<T: Copy>(option: &mut Option<T>, own: T, edit: impl FnOnce(&mut T) -> bool) {
    let mut value = option.unwrap_or(own);
    if edit(&mut value) {
        *option = Some(value);
    }
}

pub(super) fn color(ui: &mut Ui, label: &str, Numbers(color): &mut Numbers<3>) -> bool {
    let changed = row(ui, label, |ui| ui.color_edit_button_rgb(color).changed());
    *color = color.map(|channel| (channel * 1000.0).round() / 1000.0);
    changed
}
