//! Draws the vertex layout of each built-in profile, as an SVG picture on standard output.

use bevel_core::classic::Profile;

const BYTE_WIDTH: usize = 12;

fn main() {
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 186" font-family="sans-serif" font-size="11">"#
    );
    println!(r#"<rect width="880" height="186" fill="white"/>"#);
    for (profile, top) in Profile::BUILT_IN.iter().zip((22..).step_by(60)) {
        println!(
            r#"<text x="8" y="{}" font-size="13">{}: {} bytes</text>"#,
            top - 6,
            profile.name,
            profile.stride()
        );
        for (offset, channel) in profile.layout() {
            let (left, width) = (8 + offset * BYTE_WIDTH, channel.size() * BYTE_WIDTH);
            let format = format!("{:?} × {}", channel.format, channel.components.len());
            println!(
                r#"<rect x="{left}" y="{top}" width="{width}" height="34" fill="lavender" stroke="gray"/>"#
            );
            for (text, y) in [(channel.name, top + 14), (&format, top + 28)] {
                println!(
                    r#"<text x="{}" y="{y}" text-anchor="middle" font-size="9">{text}</text>"#,
                    left + width / 2
                );
            }
        }
    }
    println!("</svg>");
}
