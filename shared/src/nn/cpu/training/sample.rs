//! Reads colour pictures between their pixels, with the gradients of both the pictures and the places.

use burn::tensor::{Device, Tensor};
use rayon::prelude::*;

use super::{parted, recorded};
use crate::nn::cpu::{primitive, with_values};
use crate::nn::tensor;

#[derive(Clone, Copy)]
struct Reader {
    width: usize,
    height: usize,
    /// Whether the edge is repeated. Otherwise all is zero beyond it.
    repeats: bool,
}

impl Reader {
    /// Visits each pixel round a place with its weight, and that weight's slopes along x and y.
    #[inline(always)]
    fn around(self, place: [f32; 2], mut visit: impl FnMut(usize, f32, [f32; 2])) {
        let axis = |place: f32, side: usize| {
            let (at, last) = (((place + 1.0) * side as f32 - 1.0) / 2.0, side as f32 - 1.0);
            let moves = !self.repeats || (at > 0.0 && at < last);
            let at = if self.repeats { at.clamp(0.0, last) } else { at.clamp(-2.0, last + 2.0) };
            // Casting rounds down from above zero, without the call that `floor` may be.
            let below = (at + 2.0) as i32 - 2;
            (below, at - below as f32, if moves { side as f32 / 2.0 } else { 0.0 })
        };
        let ((left, across, per_x), (top, down, per_y)) = (axis(place[0], self.width), axis(place[1], self.height));
        for (y, of_y, y_slope) in [(top, 1.0 - down, -per_y), (top + 1, down, per_y)] {
            for (x, of_x, x_slope) in [(left, 1.0 - across, -per_x), (left + 1, across, per_x)] {
                if (x as usize) < self.width && (y as usize) < self.height {
                    visit(y as usize * self.width + x as usize, of_x * of_y, [x_slope * of_y, y_slope * of_x]);
                }
            }
        }
    }
}

pub fn sample(pictures: Tensor<4>, places: Tensor<4>, repeats: bool) -> Tensor<4> {
    let ((pictures, of_pictures), (places, of_places)) = (parted(pictures), parted(places));
    let (shape @ [count, height, width, 3], grid @ [_, down, across, 2]) = (pictures.dims(), places.dims()) else {
        panic!("colour pictures are read at x and y");
    };
    let (reader, pixels, reads) = (Reader { width, height, repeats }, height * width, down * across);
    let [pictures, places] = [pictures, places].map(|tensor| with_values(tensor, <[f32]>::to_vec));
    let mut read = vec![[0.0; 3]; count * reads];
    let inputs = pictures.as_chunks::<3>().0.par_chunks(pixels).zip(places.as_chunks::<2>().0.par_chunks(reads));
    read.par_chunks_mut(reads).zip(inputs).for_each(|(read, (picture, places))| {
        for (colour, place) in read.iter_mut().zip(places) {
            reader.around(*place, |pixel, weight, _| {
                *colour = [0, 1, 2].map(|at| colour[at] + weight * picture[pixel][at])
            });
        }
    });
    let output = tensor(read.into_flattened(), [count, down, across, 3], &Device::flex());
    recorded(output, [of_pictures, of_places], move |of_output| {
        let (mut of_pictures, mut of_places) = (vec![[0.0; 3]; count * pixels], vec![[0.0; 2]; count * reads]);
        with_values(of_output, |slopes| {
            let images = of_pictures.par_chunks_mut(pixels).zip(of_places.par_chunks_mut(reads)).enumerate();
            images.for_each(|(image, (of_picture, of_places))| {
                let picture = &pictures.as_chunks::<3>().0[image * pixels..];
                let given = places.as_chunks::<2>().0.iter().zip(slopes.as_chunks::<3>().0).skip(image * reads);
                for (of_place, (place, slope)) in of_places.iter_mut().zip(given) {
                    reader.around(*place, |pixel, weight, moved| {
                        of_picture[pixel] = [0, 1, 2].map(|at| of_picture[pixel][at] + weight * slope[at]);
                        let along: f32 = (0..3).map(|at| slope[at] * picture[pixel][at]).sum();
                        *of_place = [0, 1].map(|axis| of_place[axis] + along * moved[axis]);
                    });
                }
            });
        });
        let device = &Device::flex();
        [tensor(of_pictures.into_flattened(), shape, device), tensor(of_places.into_flattened(), grid, device)]
            .map(primitive)
            .map(Some)
    })
}
