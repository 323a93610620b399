//! Line charts as SVG.

use anyhow::Result;
use plotters::prelude::*;

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(90, 90, 90),
    RGBColor(230, 159, 0),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
];

pub type Series<'a> = (&'a str, Vec<(f64, f64)>);

/// `name_of` words a place on the x axis, which has about `ticks` of them.
pub fn lines(
    title: &str,
    x_title: &str,
    series: &[Series],
    ticks: usize,
    name_of: &dyn Fn(f64) -> String,
) -> Result<String> {
    let points = || series.iter().flat_map(|series| &series.1).filter(|point| point.1.is_finite());
    let range = |values: &mut dyn Iterator<Item = f64>| {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        if low < high { low..high } else { low.min(0.0)..high.max(0.0) + 1.0 }
    };
    let (across, up) =
        (range(&mut points().map(|point| point.0)), range(&mut points().map(|point| point.1).chain([0.0])));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (520, 340)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut builder = ChartBuilder::on(&area);
        builder.caption(title, ("sans-serif", 20)).margin(16).x_label_area_size(40).y_label_area_size(40);
        let mut chart = builder.build_cartesian_2d(across, up.start..up.end * 1.35)?;
        let mut mesh = chart.configure_mesh();
        mesh.light_line_style(WHITE).bold_line_style(BLACK.mix(0.08)).label_style(("sans-serif", 15));
        mesh.x_desc(x_title).x_labels(ticks).x_label_formatter(&|place| name_of(*place)).y_labels(6).draw()?;
        for ((label, points), colour) in series.iter().zip(COLOURS.into_iter().cycle()) {
            let line =
                LineSeries::new(points.iter().copied().filter(|point| point.1.is_finite()), colour.stroke_width(2));
            let sample = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2));
            chart.draw_series(line)?.label(*label).legend(sample);
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 14)).draw()?;
    }
    Ok(svg)
}
