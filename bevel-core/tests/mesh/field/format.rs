//! The field as a stored format.

use std::assert_matches;

use super::*;
use crate::support::with_normals;
use bevel_core::field::{Damage, Profile, checksum};
use bevel_core::{Error, shapes};

fn damage(words: &[u32]) -> Option<Damage> {
    FieldView::new(words).err().map(|error| match error {
        Error::DamagedField(damage) => damage,
        other => panic!("{other}"),
    })
}

#[test]
fn a_field_stored_in_version_1_still_opens() {
    let bytes = include_bytes!("cube-v1.field");
    let words: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect();
    let view = FieldView::new(&words).unwrap();
    assert!(view.matches(&shapes::cube().mesh()));
    let corner = view.blend(
        &Query::new([1.0; 3], [0.0, 0.0, 1.0], 0.25),
        &Style::default(),
    );
    assert!(degrees(corner.normal, Vec3::ONE) < 0.3);
}

#[test]
fn damage_is_named() {
    let words = build(&shapes::cube(), 0.25).words;
    let changed =
        |place: usize, word: u32| [&words[..place], &[word], &words[place + 1..]].concat();
    assert_eq!(damage(&[]), Some(Damage::NotAField));
    assert_eq!(
        damage(&changed(0, words[0].swap_bytes())),
        Some(Damage::NotAField)
    );
    assert_eq!(damage(&changed(1, 2)), Some(Damage::Version(2)));
    assert_matches!(damage(&words[..20]), Some(Damage::Length { found: 20, .. }));
    for (place, word) in words.iter().enumerate().skip(3) {
        assert_eq!(
            damage(&changed(place, word ^ 1 << (place % 32))),
            Some(Damage::Checksum)
        );
    }
}

#[test]
fn forged_words_are_refused_or_read_within_bounds() {
    let shape = shapes::cylinder(150).joined(&post_through_slab());
    let (words, spots) = (build(&shape, 0.5).words, scatter(&shape, 20));
    let mut random = fastrand::Rng::with_seed(5);
    let mut refused = 0;
    for _ in 0..1500 {
        let mut forged = words.clone();
        let place = if random.bool() {
            random.usize(4..40)
        } else {
            random.usize(4..words.len())
        };
        forged[place] = [
            random.u32(..),
            forged[place] ^ 1 << random.u32(..32),
            (place as u32) << 4,
        ][random.usize(..3)];
        forged[3] = checksum(&forged);
        let Ok(view) = FieldView::new(&forged) else {
            refused += 1;
            continue;
        };
        let style = Style {
            joints: random.bool(),
            profile: [Profile::Soft, Profile::Round][random.usize(..2)],
            ..Style::default()
        };
        let bevelled = Bevelled { view, style };
        assert!(
            spots
                .iter()
                .all(|&spot| bevelled.normal(spot).is_normalized())
        );
    }
    assert!((100..1400).contains(&refused), "{refused}");
}

#[test]
fn a_field_notices_another_mesh() {
    let shape = shapes::cylinder(12);
    let field = build(&shape, 0.1);
    let view = FieldView::new(&field.words).unwrap();

    let mut reordered = with_normals(&shape);
    reordered.indices.rotate_left(9);
    assert!(view.matches(&shape.mesh()) && view.matches(&reordered.mesh()));

    let mut moved = shape.clone();
    moved.positions[3][0] += 0.01;
    let mut shorter = shape.clone();
    shorter.indices.drain(..3);
    let mut smoothed = shape.clone();
    smoothed.normals = shape.positions.clone();
    assert!(
        [moved, shorter, smoothed]
            .iter()
            .all(|other| !view.matches(&other.mesh()))
    );
}
