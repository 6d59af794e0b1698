//! A chart as SVG. Series differ in dash, marker and lightness as well as color, so they stay distinct in grayscale.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::axis::find_round_step;
use super::html::Escaped;
use crate::view::{ChartSeries, ChartView};

const WIDTH: f64 = 480.0;
const PLOT_HEIGHT: f64 = 220.0;
const TOP_MARGIN: f64 = 12.0;
const LINE_HEIGHT: f64 = 20.0;
/// An upper estimate of the width of a character.
const CHARACTER_WIDTH: f64 = 7.2;
const COLORS: [&str; 6] = ["#8a2b1d", "#1f5f8b", "#2e6b34", "#222222", "#7a4a9e", "#9a6400"];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
const MARKERS: [&str; 6] = [
    "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0z",
    "m-3-3h6v6h-6z",
    "m0-4l3.8 6.8h-7.6z",
    "m0-4.2l4.2 4.2-4.2 4.2-4.2-4.2z",
    "m0 4l3.8-6.8h-7.6z",
    "m-4 0l6.8-3.8v7.6z",
];
const BAR_OPACITIES: [f64; 4] = [0.9, 0.25, 0.6, 0.0];

/// The range of the vertical axis, in round steps.
struct Scale {
    low: f64,
    step: f64,
    step_count: usize,
}

impl Scale {
    fn new(values: impl Iterator<Item = f64>) -> Self {
        let (min, max) = values.fold((0f64, 0f64), |(min, max), value| (min.min(value), max.max(value)));
        let min_step = if max > min { (max - min) / 5.0 } else { 1.0 }.max(1e-9);
        let step = find_round_step(|step| step >= min_step * 0.999);
        let low = (min / step).floor() * step;
        Self { low, step, step_count: ((max - low) / step - 1e-9).ceil().max(1.0) as usize }
    }

    fn get_y(&self, value: f64) -> f64 {
        TOP_MARGIN + PLOT_HEIGHT * (1.0 - (value - self.low) / (self.step * self.step_count as f64))
    }
}

struct Canvas<'a> {
    chart: &'a ChartView,
    svg: String,
    scale: Scale,
    left: f64,
    /// The horizontal space of each point.
    slot_width: f64,
    /// The lowest y coordinate that has been drawn.
    bottom: f64,
}

/// With `is_standalone`, the SVG sets its own background and font.
pub(super) fn render_svg(chart: &ChartView, is_standalone: bool) -> String {
    let scale = Scale::new(chart.series.iter().flat_map(|series| series.values.iter().flatten().copied()));
    let mut canvas = Canvas {
        chart,
        svg: String::new(),
        scale,
        left: 0.0,
        slot_width: 0.0,
        bottom: TOP_MARGIN + PLOT_HEIGHT,
    };
    canvas.draw_grid();
    canvas.draw_point_labels();
    for series in 0..chart.series.len() {
        canvas.draw_series(series);
    }
    if chart.series.len() > 1 || !chart.is_percent {
        canvas.draw_legend();
    }
    let (height, description) = (canvas.bottom + 8.0, chart.describe());
    let (font, background) = match is_standalone {
        true => (
            " font-family=\"Libertinus Serif, Georgia, serif\" color=\"#222\"",
            "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>",
        ),
        false => ("", ""),
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height:.0}\" width=\"{WIDTH}\" height=\"{height:.0}\" role=\"img\" \
         font-size=\"14\" fill=\"currentColor\"{font}><title>{}</title>{background}\n{}</svg>\n",
        Escaped(&description),
        canvas.svg
    )
}

impl Canvas<'_> {
    fn draw_text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        _ = writeln!(
            self.svg,
            "<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{}</text>",
            Escaped(text)
        );
    }

    fn get_x(&self, point: usize) -> f64 {
        self.left + self.slot_width * (point as f64 + 0.5)
    }

    fn draw_grid(&mut self) {
        let (factor, unit) = if self.chart.is_percent { (100.0, "%") } else { (1.0, "") };
        let format_tick = |value: f64| match format!("{:.9}", value * factor + 0.0)
            .trim_end_matches('0')
            .trim_end_matches('.')
        {
            long if long.len() > 12 => format!("{:.1e}{unit}", value * factor),
            short => format!("{short}{unit}"),
        };
        let ticks = (0..=self.scale.step_count).map(|step| self.scale.low + self.scale.step * step as f64);
        let ticks: Vec<_> = ticks.map(|value| (self.scale.get_y(value), format_tick(value))).collect();
        self.left =
            10.0 + CHARACTER_WIDTH * ticks.iter().map(|tick| tick.1.len() + 1).max().unwrap_or(0) as f64;
        self.slot_width = (WIDTH - 8.0 - self.left) / self.chart.point_labels.len() as f64;
        for (y, label) in ticks {
            _ = write!(
                self.svg,
                "<path d=\"M{:.0} {y:.1}H{}\" stroke=\"currentColor\" opacity=\".2\"/>",
                self.left,
                WIDTH - 8.0
            );
            self.draw_text(self.left - 6.0, y + 4.0, "end", &label);
        }
    }

    /// Short labels are skipped at a stride that fits, and long ones are rotated.
    fn draw_point_labels(&mut self) {
        const MAX_LABEL_LENGTH: usize = 26;
        let points = &self.chart.point_labels;
        let max_width = points.iter().map(|point| point.width().min(MAX_LABEL_LENGTH)).max().unwrap_or(0)
            as f64
            * CHARACTER_WIDTH
            + 4.0;
        let is_rotated = max_width > self.slot_width && max_width > 6.0 * CHARACTER_WIDTH;
        let stride = (if is_rotated { 16.0 } else { max_width } / self.slot_width).ceil() as usize;
        for (point, label) in points.iter().enumerate().step_by(stride.max(1)) {
            let label = if label.chars().count() > MAX_LABEL_LENGTH {
                label.chars().take(MAX_LABEL_LENGTH - 1).chain(['…']).collect()
            } else {
                label.clone()
            };
            let (x, y) = (self.get_x(point), self.bottom + 17.0);
            if is_rotated {
                let angle = if max_width * 0.77 < self.get_x(0) + 30.0 { -40 } else { -65 };
                _ = write!(self.svg, "<g transform=\"rotate({angle} {x:.0} {:.0})\">", y - 6.0);
                self.draw_text(x, y - 2.0, "end", &label);
                self.svg += "</g>";
            } else {
                self.draw_text(x, y, "middle", &label);
            }
        }
        self.bottom += LINE_HEIGHT + if is_rotated { max_width * 0.9 } else { 18.0 };
        self.draw_text((self.left + WIDTH) / 2.0, self.bottom, "middle", &self.chart.axis_label);
    }

    fn draw_paths(&mut self, series: usize, lines: &str, shapes: &str) {
        let color = series % COLORS.len();
        _ = write!(
            self.svg,
            "<g class=\"s{color}\" color=\"{}\" stroke=\"currentColor\" fill=\"currentColor\">",
            COLORS[color]
        );
        let opacity = if self.chart.is_line_chart {
            _ = write!(
                self.svg,
                "<path d=\"{lines}\" fill=\"none\" stroke-width=\"1.8\" stroke-dasharray=\"{}\"/>",
                DASHES[series % DASHES.len()]
            );
            if series < MARKERS.len() { 1.0 } else { 0.0 }
        } else {
            BAR_OPACITIES[series % BAR_OPACITIES.len()]
        };
        _ = writeln!(self.svg, "<path d=\"{shapes}\" fill-opacity=\"{opacity}\"/></g>");
    }

    fn draw_series(&mut self, series: usize) {
        let (values, mut lines, mut shapes) =
            (&self.chart.series[series].values, String::new(), String::new());
        let (bar_width, marker_stride) =
            (self.slot_width * 0.8 / self.chart.series.len() as f64, values.len().div_ceil(24));
        for (point, value) in values.iter().enumerate() {
            let Some(value) = value else { continue };
            let (x, y) = (self.get_x(point), self.scale.get_y(*value));
            if !self.chart.is_line_chart {
                let left = x - self.slot_width * 0.4 + bar_width * series as f64;
                _ = write!(shapes, "M{left:.1} {:.1}V{y:.1}h{bar_width:.1}V{0:.1}z", self.scale.get_y(0.0));
                continue;
            }
            _ = write!(
                lines,
                "{}{x:.1} {y:.1}",
                if point > 0 && values[point - 1].is_some() { 'L' } else { 'M' }
            );
            if point % marker_stride == 0 {
                _ = write!(shapes, "M{x:.1} {y:.1}{}", MARKERS[series % MARKERS.len()]);
            }
        }
        self.draw_paths(series, &lines, &shapes);
    }

    fn draw_legend(&mut self) {
        let mut x = WIDTH;
        for (series, ChartSeries { name, .. }) in self.chart.series.iter().enumerate() {
            let width = 48.0 + CHARACTER_WIDTH * name.width() as f64;
            if x + width > WIDTH {
                (x, self.bottom) = (8.0, self.bottom + LINE_HEIGHT);
            }
            let y = self.bottom - 4.0;
            let shape = match self.chart.is_line_chart {
                true => format!("M{:.0} {y:.0}{}", x + 15.0, MARKERS[series % MARKERS.len()]),
                false => format!("M{:.0} {:.0}h20v11h-20z", x + 10.0, y - 6.0),
            };
            self.draw_paths(series, &format!("M{x:.0} {y:.0}h30"), &shape);
            self.draw_text(x + 36.0, self.bottom, "start", name);
            x += width;
        }
    }
}
