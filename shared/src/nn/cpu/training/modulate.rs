//! The modulation's backward pass. It keeps only its input, and works the rest out again.

use burn::tensor::{Device, Tensor};
use rayon::prelude::*;

use super::{parted, recorded};
use crate::nn::cpu::{self, owned, primitive, vectorised, with_values};
use crate::nn::{LEAK, NORM_EPSILON, tensor};

pub fn modulate(map: Tensor<4>, extra: Option<Tensor<4>>, film: Tensor<2>) -> Tensor<4> {
    let ((map, of_map), (film, of_film)) =
        (parted(extra.into_iter().fold(map, |map, extra| map + extra)), parted(film));
    recorded(cpu::modulate(map.clone(), None, film.clone()), [of_map, of_film], move |of_output| {
        let ([count, height, width, channels], mut data) = (map.dims(), owned(of_output));
        let (length, mut of_film) = (height * width * channels, vec![0.0; count * 2 * channels]);
        let images = data.as_mut_slice::<f32>().expect("maps are f32").par_chunks_mut(length);
        with_values(map, |map| {
            with_values(film, |film| {
                let films = film.par_chunks(2 * channels).zip(of_film.par_chunks_mut(2 * channels));
                images.zip(map.par_chunks(length)).zip(films).for_each(|((slopes, image), (film, of_film))| {
                    vectorised(
                        #[inline(always)]
                        || back(slopes, image, film, of_film),
                    );
                });
            });
        });
        let device = &Device::flex();
        [primitive(Tensor::<4>::from_data(data, device)), primitive(tensor(of_film, [count, 2 * channels], device))]
            .map(Some)
    })
}

/// Turns the `slopes` of one image's output into those of its input.
#[inline(always)]
fn back(slopes: &mut [f32], image: &[f32], film: &[f32], of_film: &mut [f32]) {
    let channels = film.len() / 2;
    let (scales, shifts) = film.as_chunks::<8>().0.split_at(channels / 8);
    let (of_scales, of_shifts) = of_film.as_chunks_mut::<8>().0.split_at_mut(channels / 8);
    for (slopes, pixel) in slopes.chunks_exact_mut(channels).zip(image.chunks_exact(channels)) {
        let (slopes, pixel) = (slopes.as_chunks_mut::<8>().0, pixel.as_chunks::<8>().0);
        let (mut squares, mut along) = ([0.0; 8], [0.0; 8]);
        for group in pixel {
            for lane in 0..8 {
                squares[lane] += group[lane] * group[lane];
            }
        }
        let gain = (squares.iter().sum::<f32>() / channels as f32 + NORM_EPSILON).sqrt().recip();
        for at in 0..pixel.len() {
            // Copies, which the compiler knows not to overlap.
            let (group, scale, shift) = (pixel[at], scales[at], shifts[at]);
            let (mut slope, mut of_scale, mut of_shift) = (slopes[at], of_scales[at], of_shifts[at]);
            for lane in 0..8 {
                let normed = group[lane] * gain;
                slope[lane] *= if normed * (1.0 + scale[lane]) + shift[lane] > 0.0 { 1.0 } else { LEAK };
                of_scale[lane] += slope[lane] * normed;
                of_shift[lane] += slope[lane];
                slope[lane] *= 1.0 + scale[lane];
                along[lane] += slope[lane] * normed;
            }
            (slopes[at], of_scales[at], of_shifts[at]) = (slope, of_scale, of_shift);
        }
        // The norm takes out whatever lies along the pixel itself.
        let along = along.iter().sum::<f32>() / channels as f32 * gain;
        for (slope, group) in slopes.iter_mut().zip(pixel) {
            for lane in 0..8 {
                slope[lane] = (slope[lane] - group[lane] * along) * gain;
            }
        }
    }
}
