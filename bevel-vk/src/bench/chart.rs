//! A run's results as a bar chart.

use html_escape::encode_text;

use super::{Report, Times};

const WIDTH: f64 = 720.0;
const ROW: f64 = 20.0;
const BARS_START: f64 = 140.0;
const LONGEST_BAR: f64 = 420.0;

impl Report {
    /// An SVG with a bar for each median and a whisker across its quartiles. Each scene has its own scale.
    pub fn chart(&self) -> String {
        let mut rows: Vec<_> = self
            .heading()
            .iter()
            .map(|line| text(16.0, "", line))
            .collect();
        for (scene, samples, all) in &self.scenes {
            let title = match samples {
                1 => scene.to_string(),
                _ => format!("{scene}, {samples}x MSAA"),
            };
            rows.extend([String::new(), text(16.0, r#" font-weight="bold""#, &title)]);
            let slowest = all
                .iter()
                .map(|times| times.high)
                .fold(f64::MIN_POSITIVE, f64::max);
            for (method, times) in self.methods.iter().zip(all) {
                rows.push(bar(
                    method,
                    times,
                    self.ratio(all, times),
                    LONGEST_BAR / slowest,
                ));
            }
        }
        let height = ROW * (rows.len() + 1) as f64;
        let placed = rows
            .iter()
            .enumerate()
            .filter(|(_, row)| !row.is_empty())
            .map(|(index, row)| {
                format!(
                    r#"<g transform="translate(0 {})">{row}</g>"#,
                    ROW * (index as f64 + 0.5)
                ) + "\n"
            });
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
{}</svg>
"##,
            placed.collect::<String>()
        )
    }
}

fn text(x: f64, attributes: &str, words: &str) -> String {
    // XML has no way to write most control characters.
    let words = words.replace(char::is_control, " ");
    format!(
        r#"<text x="{x:.1}" y="14"{attributes}>{}</text>"#,
        encode_text(&words)
    )
}

fn bar(method: &str, times: &Times, ratio: Option<f64>, scale: f64) -> String {
    let color = if method.starts_with("field") {
        "#d9541e"
    } else {
        "#9aa5b1"
    };
    let [low, high] = [times.low, times.high].map(|time| BARS_START + time * scale);
    let ratio = ratio.map_or_default(|ratio| format!(" ({ratio:.2}x)"));
    format!(
        r##"{}<rect x="{BARS_START}" y="2" width="{:.1}" height="16" fill="{color}"/><path d="M{low:.1} 10H{high:.1}" stroke="#222"/>{}"##,
        text(BARS_START - 8.0, r#" text-anchor="end""#, method),
        times.median * scale,
        text(high + 6.0, "", &format!("{:.3} ms{ratio}", times.median)),
    )
}
