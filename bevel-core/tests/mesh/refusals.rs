//! Wrong input gets an error that says where.

use std::assert_matches;

use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions, Attribute, Error, MAX_TRIANGLES, Mesh, MeshReport};

fn refusal(damage: impl Fn(&mut Shape)) -> Error {
    let mut cube = shapes::cube();
    damage(&mut cube);
    Analysis::new(&cube.mesh(), &AnalysisOptions::default()).unwrap_err()
}

#[test]
fn damaged_meshes_are_refused() {
    let out_of_range = Error::IndexOutOfRange {
        triangle: 2,
        index: 8,
        vertices: 8,
    };
    assert_eq!(refusal(|cube| cube.indices[7] = 8), out_of_range);
    assert_eq!(
        refusal(|cube| cube.positions[3][1] = f32::NAN),
        Error::NonFinitePosition { vertex: 3 }
    );
    assert_eq!(
        refusal(|cube| cube.positions[4][2] = -f32::INFINITY),
        Error::NonFinitePosition { vertex: 4 }
    );
    assert_eq!(
        refusal(|cube| cube.positions[5][0] = f32::MAX),
        Error::PositionTooLarge { vertex: 5 }
    );
    assert_eq!(
        refusal(|cube| cube.indices.push(0)),
        Error::PartialTriangle { corners: 37 }
    );
    let too_few = refusal(|cube| cube.normals.push([0.0; 3]));
    assert_eq!(
        too_few.to_string(),
        "1 normals were given, but the mesh needs 8"
    );
}

#[test]
fn a_mesh_past_the_limit_is_refused_unread() {
    // Zeroed pages cost nothing until they are touched.
    let indices = vec![0_u16; 3 * (MAX_TRIANGLES + 1)];
    let mesh = Mesh::new(&[]).with_indices(&indices[..]);
    let error = Analysis::new(&mesh, &AnalysisOptions::default()).unwrap_err();
    assert_eq!(
        error,
        Error::TooManyTriangles {
            triangles: MAX_TRIANGLES + 1
        }
    );
}

#[test]
fn impossible_strides_are_refused() {
    assert_eq!(
        Attribute::strided(&[0; 64], 8, 2).unwrap_err(),
        Error::StrideTooSmall { stride: 8 }
    );
    for (stride, count) in [(16, 5), (usize::MAX, 3), (12, usize::MAX)] {
        let error = Attribute::strided(&[0; 64], stride, count).unwrap_err();
        assert_eq!(
            error,
            Error::BufferTooShort {
                bytes: 64,
                count,
                stride
            }
        );
    }
}

#[test]
fn an_error_leaves_an_empty_analysis() {
    let cube = shapes::cube();
    let mut analysis = Analysis::new(&cube.mesh(), &AnalysisOptions::default()).unwrap();
    for crease_angle in [-1.0, 181.0, f32::NAN] {
        let result = analysis.run(&cube.mesh(), &AnalysisOptions { crease_angle });
        assert_matches!(result, Err(Error::InvalidCreaseAngle(_)));
        assert_eq!(
            (analysis.report(), analysis.corner_normals()),
            (MeshReport::default(), &[][..])
        );
    }
}
