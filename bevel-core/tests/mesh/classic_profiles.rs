//! Packing profiles, the remap, unique and smooth points, and the messages when things do not fit.

use std::assert_matches;

use crate::support::*;
use bevel_core::classic::Datum::*;
use bevel_core::classic::Format::*;
use bevel_core::classic::{
    self, Channel, Classic, ClassicBuilder, ClassicOptions, Misfit, Points, Preset, Profile,
    ShaderTag,
};
use bevel_core::{Error, shapes};
use glam::Vec3;

const OWN: Profile = Profile {
    name: "own",
    channels: &[
        Channel::new(
            "edge",
            Float32,
            &[(Edge, 2), (Edge, 1), (Edge, 0), (Position, 2)],
        ),
        Channel::new("sharp", Snorm16, &Sharp.xyz()),
        Channel::new("smooth", Snorm16, &Smooth.xyz()),
        Channel::new("ahead", Float32, &LineAhead.xyz()),
        Channel::new("behind", Snorm16, &LineBehindOct.xy()),
        Channel::new("strength", Snorm8, &Strength.xy()),
        Channel::new("place", Float32, &Position.xy()),
    ],
};

fn cube_with(unique: Points, smooth: Points) -> Classic {
    let options = ClassicOptions {
        unique,
        smooth,
        ..ClassicOptions::default()
    };
    classic::pack(&shapes::cube().mesh(), &Profile::COMPACT, &options).unwrap()
}

#[test]
fn the_built_in_profiles_have_their_stated_layouts() {
    assert_eq!(
        (Profile::ARTICLE.stride(), Profile::COMPACT.stride()),
        (72, 12 + 24)
    );
    assert_eq!(
        Profile::COMPACT
            .layout()
            .map(|(offset, _)| offset)
            .collect::<Vec<_>>(),
        [0, 12, 20, 28]
    );
    let ordinary =
        |name: &str| ["POSITION", "NORMAL"].contains(&name) || name.starts_with("TEXCOORD_");
    assert!(
        Profile::TEXCOORD
            .channels
            .iter()
            .all(|channel| ordinary(channel.name))
    );
}

#[test]
fn every_profile_decodes_to_the_same_vertices() {
    let shape = tilted(shapes::step().joined(&shapes::cylinder(40).moved([5.0, 0.0, 0.0])));
    for preset in [Preset::Mended, Preset::Article] {
        let options = ClassicOptions {
            preset,
            ..ClassicOptions::default()
        };
        let vertices = |profile| Packed::new(&shape, profile, &options).0.into_flattened();
        let (floats, compact) = (vertices(&Profile::ARTICLE), vertices(&Profile::COMPACT));
        for profile in [&Profile::COMPACT, &Profile::TEXCOORD, &OWN] {
            for (corner, found) in vertices(profile).into_iter().enumerate() {
                let expected = floats[corner];
                assert_eq!(
                    (found.position, found.strength),
                    (expected.position, compact[corner].strength)
                );
                assert_parallel(found.smooth, expected.smooth, 0.01);
                (0..3).for_each(|slot| {
                    assert_parallel(found.slots[slot], expected.slots[slot], 0.01)
                });
                let (found, expected) = (Vec3::from(found.edge), Vec3::from(expected.edge));
                assert!((found - expected).abs().cmple(expected.abs() / 256.0).all());
            }
        }
    }
}

#[test]
fn the_remap_leads_to_each_vertexs_source() {
    let mut shape = shapes::cylinder(20);
    shape.indices.extend([3, 3, 4]);
    for unique in [Points::All, Points::None] {
        let options = ClassicOptions {
            unique,
            ..ClassicOptions::default()
        };
        let packed = classic::pack(&shape.mesh(), &Profile::ARTICLE, &options).unwrap();
        let vertices = Profile::ARTICLE.read(&packed.vertices).unwrap();
        for (corner, &source) in shape.indices.iter().enumerate() {
            let vertex = packed
                .indices
                .get(corner)
                .map_or(corner, |&index| index as usize);
            assert_eq!(
                (packed.remap[vertex], vertices[vertex].position),
                (source, shape.positions[source as usize])
            );
        }
    }
}

#[test]
fn unique_and_smooth_are_independent() {
    let corner = Vec3::ONE;
    for (unique, smooth, vertices, on_corner, on_edge) in [
        (
            Points::All,
            Points::All,
            36,
            corner,
            Vec3::new(1.0, 0.0, 1.0),
        ),
        (Points::All, Points::None, 36, Vec3::Z, Vec3::Z),
        (
            Points::None,
            Points::All,
            8,
            corner,
            Vec3::new(1.0, 0.0, 1.0),
        ),
        (Points::None, Points::None, 24, Vec3::Z, Vec3::Z),
    ] {
        assert_eq!(cube_with(unique, smooth).remap.len(), vertices);
        let options = ClassicOptions {
            unique,
            smooth,
            ..ClassicOptions::default()
        };
        let packed = Packed::new(&shapes::cube(), &Profile::COMPACT, &options);
        assert_parallel(
            packed.blends(corner, 0.1).last().unwrap().normal,
            on_corner,
            0.02,
        );
        assert_parallel(
            packed.blends([1.0, 0.0, 1.0], 0.1).last().unwrap().normal,
            on_edge,
            0.02,
        );
    }
}

#[test]
fn one_point_can_be_chosen_and_is_named_if_the_shader_needs_it() {
    let tag = ShaderTag::parse("// bevel-profile: compact").unwrap();
    let fit = |classic: Classic| classic.check_fit(&Profile::COMPACT, &tag);
    let all_but_last: Vec<bool> = analyse(&shapes::cube())
        .points()
        .iter()
        .map(|&point| point != [1.0; 3])
        .collect();
    let chosen = Points::Chosen(&all_but_last);
    assert_eq!(fit(cube_with(Points::All, Points::All)), Ok(()));
    assert_eq!(
        fit(cube_with(chosen, Points::All)),
        Err(Misfit::NotUnique { point: 7 })
    );
    assert_eq!(
        fit(cube_with(Points::All, chosen)),
        Err(Misfit::NotSmooth { point: 7 })
    );
    assert_eq!(
        cube_with(chosen, Points::All)
            .remap
            .iter()
            .filter(|&&source| source == 7)
            .count(),
        1
    );

    let options = ClassicOptions {
        smooth: chosen,
        ..ClassicOptions::default()
    };
    let packed = Packed::new(&shapes::cube(), &Profile::COMPACT, &options);
    assert_parallel(
        packed.blends([1.0; 3], 0.1).last().unwrap().normal,
        Vec3::Z,
        0.01,
    );
    packed.assert_normal([-1.0; 3], 0.1, [-1.0; 3], 0.01);

    // A smooth mesh needs no unique points.
    let options = ClassicOptions {
        unique: Points::None,
        ..ClassicOptions::default()
    };
    let torus = classic::pack(&shapes::torus(24, 16).mesh(), &Profile::COMPACT, &options).unwrap();
    assert_eq!((torus.remap.len(), fit(torus)), (24 * 16, Ok(())));
}

#[test]
fn a_shaders_tag_selects_its_profile() {
    let profiles = [Profile::COMPACT, Profile::ARTICLE, OWN];
    let select = |source: &str| {
        ShaderTag::parse(source).and_then(|tag| Ok((tag.select(&profiles)?.name, tag.preset)))
    };
    assert_eq!(
        select("#version 450\r\n\t//bevel-profile:\town \r\n"),
        Ok(("own", Preset::Mended))
    );
    assert_eq!(
        select("\u{feff}// bevel-profile: article article"),
        Ok(("article", Preset::Article))
    );
    assert_eq!(select("void main() {}"), Err(Misfit::NoTag));
    assert_eq!(
        select("// bevel-profile: own best"),
        Err(Misfit::UnknownPreset("best".into()))
    );
    assert_eq!(
        select("// bevel-profile: tiny").unwrap_err().to_string(),
        "the shader's tag names the profile `tiny`: define it, or use one of compact, article, own"
    );
}

#[test]
fn a_mesh_packed_for_another_shader_says_how_to_pack_it() {
    let packed = cube_with(Points::All, Points::All);
    let message = |profile, source| {
        packed
            .check_fit(profile, &ShaderTag::parse(source).unwrap())
            .unwrap_err()
            .to_string()
    };
    assert!(
        message(&Profile::COMPACT, "// bevel-profile: article").ends_with("pack it with `article`")
    );
    assert!(
        message(&Profile::COMPACT, "// bevel-profile: compact article")
            .ends_with("pack it with Article")
    );
    assert!(
        message(&Profile::ARTICLE, "// bevel-profile: article")
            .ends_with("the one they were packed with")
    );
    assert_matches!(
        Profile::COMPACT.read(&[0; 37]),
        Err(Misfit::WrongSize { bytes: 37, .. })
    );
}

#[test]
fn a_faulty_profile_says_what_to_change() {
    let message = |channels: &[Channel]| {
        let profile = Profile {
            name: "p",
            channels,
        };
        classic::pack(&shapes::cube().mesh(), &profile, &ClassicOptions::default())
            .unwrap_err()
            .to_string()
    };
    assert!(message(&[]).ends_with("add all of Smooth or of SmoothOct"));
    assert!(message(&Profile::ARTICLE.channels[..5]).ends_with("add all of Edge or of EdgeCode"));
    assert!(message(&OWN.channels[..4]).ends_with("add all of LineBehind or of LineBehindOct"));
    assert_eq!(
        message(&[Channel::new("c", Snorm8, &Edge.xyz())]),
        "the channel `c` cannot hold Edge as Snorm8: use Float32"
    );
    assert!(
        message(&[Channel::new("c", Float32, &[(Edge, 0); 5])]).ends_with("give it one to four")
    );
    assert!(message(&[Channel::new("c", Float32, &Strength.xyz())]).ends_with("use one below 2"));
}

#[test]
fn options_and_analyses_of_another_mesh_are_refused() {
    let (cube, defaults) = (shapes::cube(), ClassicOptions::default());
    let build = |shape, options| {
        let analysis = analyse(shape);
        ClassicBuilder::default().build(
            &cube.mesh(),
            &analysis,
            &Profile::COMPACT,
            &options,
            &mut Classic::default(),
        )
    };
    let mismatch = |result| matches!(result, Err(Error::CountMismatch { .. }));
    let square = shapes::square();
    assert!(mismatch(build(&square, defaults)));
    assert!(mismatch(build(
        &cube,
        ClassicOptions {
            unique: Points::Chosen(&[true]),
            ..defaults
        }
    )));
    assert!(mismatch(build(
        &cube,
        ClassicOptions {
            strengths: Some(&[[1.0; 3]]),
            ..defaults
        }
    )));
    let not_finite = ClassicOptions {
        strengths: Some(&[[f32::NAN; 3]; 12]),
        ..defaults
    };
    assert_eq!(
        build(&cube, not_finite),
        Err(Error::NonFiniteStrength { triangle: 0 })
    );
}
