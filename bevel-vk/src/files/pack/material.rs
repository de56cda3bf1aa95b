//! A model's material as glTF.

use serde_json::{Value, json};

use super::export::named;
use super::glb::{Glb, items, push};
use crate::model::{
    AlphaMode, BevelMaterial, Filter, Material, Sampler, Texture, TextureTransform, Wrap,
};

/// Adds a material, whose textures keep their images' numbers. Returns its index.
pub(super) fn add(glb: &mut Glb, material: &Material) -> usize {
    let factors = json!({
        "baseColorFactor": material.base_color,
        "metallicFactor": material.metallic,
        "roughnessFactor": material.roughness,
    });
    let strength = material.emissive.into_iter().fold(1.0, f32::max);
    let emissive = material.emissive.map(|channel| channel / strength);
    let json = json!({"pbrMetallicRoughness": factors, "emissiveFactor": emissive, "doubleSided": material.double_sided});
    let mut json = named(&material.name, json);
    add_textures(glb, material, &mut json);
    match material.alpha_mode {
        AlphaMode::Opaque => {}
        AlphaMode::Mask(cutoff) => {
            (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), cutoff.into())
        }
        AlphaMode::Blend => json["alphaMode"] = "BLEND".into(),
    }
    if strength > 1.0 {
        glb.extend(
            &mut json,
            "KHR_materials_emissive_strength",
            json!({"emissiveStrength": strength}),
        );
    }
    if material.unlit {
        glb.extend(&mut json, "KHR_materials_unlit", json!({}));
    }
    if material.bevel != BevelMaterial::default() {
        json["extras"] = extras(&material.bevel);
    }
    push(&mut glb.json, "materials", json)
}

fn add_textures(glb: &mut Glb, material: &Material, json: &mut Value) {
    let [color, metal, normal, occlusion, emissive] = material
        .textures()
        .map(|slot| slot.map(|slot| texture(glb, &slot)));
    for (name, info) in [
        ("baseColorTexture", color),
        ("metallicRoughnessTexture", metal),
    ] {
        if let Some(info) = info {
            json["pbrMetallicRoughness"][name] = info;
        }
    }
    if let Some(mut info) = normal {
        info["scale"] = material.normal_scale.into();
        json["normalTexture"] = info;
    }
    if let Some(mut info) = occlusion {
        info["strength"] = material.occlusion_strength.into();
        json["occlusionTexture"] = info;
    }
    if let Some(info) = emissive {
        json["emissiveTexture"] = info;
    }
}

fn texture(glb: &mut Glb, texture: &Texture) -> Value {
    let mut find_or_add = |list: &str, item: Value| {
        let found = items(&glb.json[list])
            .iter()
            .position(|other| *other == item);
        found.unwrap_or_else(|| push(&mut glb.json, list, item))
    };
    let sampler = find_or_add("samplers", sampler(texture.sampler));
    let index = find_or_add(
        "textures",
        json!({"source": texture.image, "sampler": sampler}),
    );
    let mut info = json!({"index": index, "texCoord": texture.uv_set});
    if texture.transform != TextureTransform::default() {
        let TextureTransform {
            offset,
            rotation,
            scale,
        } = texture.transform;
        glb.extend(
            &mut info,
            "KHR_texture_transform",
            json!({"offset": offset, "rotation": rotation, "scale": scale}),
        );
    }
    info
}

fn sampler(sampler: Sampler) -> Value {
    let linear = |filter| u32::from(filter == Filter::Linear);
    let nearest_minify = sampler
        .mipmap
        .map_or(9728, |mipmap| 9984 + 2 * linear(mipmap));
    let [s, t] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => 10497,
        Wrap::Mirror => 33648,
        Wrap::Clamp => 33071,
    });
    json!({"magFilter": 9728 + linear(sampler.magnify), "minFilter": nearest_minify + linear(sampler.minify), "wrapS": s, "wrapT": t})
}

fn extras(bevel: &BevelMaterial) -> Value {
    let mut extras = json!({
        "bevelRadiusScale": bevel.radius_scale,
        "bevelColoredEdges": bevel.colored_edges,
        "bevelSmoothnessFromAlpha": bevel.smoothness_from_alpha,
    });
    if let Some(atlas) = bevel.atlas {
        extras["bevelAtlas"] = json!(atlas);
    }
    if let Some(paint) = bevel.worn_paint {
        extras["bevelWear"] = paint.wear.into();
        extras["bevelDirt"] = paint.dirt.into();
        extras["bevelMetalColor"] = json!(paint.metal_color);
        extras["bevelDirtColor"] = json!(paint.dirt_color);
    }
    extras
}
