//! Tests of the analysis, the field and the classic method, and of what all builders promise alike.

mod classic_blend;
mod classic_profiles;
mod field;
mod normals;
mod properties;
mod recipes;
mod refusals;
mod reuse;
mod support;
mod topology;
mod welding;
