use std::ops::RangeInclusive;

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, and what would work. A front adds the name of the file.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Error {
    #[error("This is not a photo that can be read. Use a JPEG, PNG, WebP, TIFF or BMP file.")]
    NotAnImage,
    #[error(
        "This is a HEIC or AVIF photo. Save it as a JPEG first: on an iPhone, copy it in Photos and paste it into a \
         folder in Files; on a Mac, use File > Export in Preview; on Windows, use Save as in Photos; on Linux, run \
         heif-convert."
    )]
    HeifImage,
    #[error("The photo's file is cut off. Copy or download it again.")]
    CutOffImage,
    #[error("The photo's file is damaged ({0}). Copy it again, or save it again as a JPEG.")]
    DamagedImage(String),
    #[error("The photo is {width} × {height} pixels, over the limit of {limit} megapixels. Crop it or scale it down.")]
    OversizedImage { width: u32, height: u32, limit: u64 },
    #[error("No face was found. Use a sharper photo in which the face looks at the camera.")]
    NoFace,
    #[error("The age in the photo must be from 0 to 100, not {0}.")]
    ImpossibleAge(f32),
    #[error("These weights can draw ages from {} to {}, not {age}. Choose an age in that range.", fit.start(), fit.end())]
    AgeOutOfRange { age: f32, fit: RangeInclusive<f32> },
    #[error("The model file is damaged ({0}). Download or copy it again.")]
    DamagedModel(String),
    #[error("The model can't be run: {0}.")]
    UnsupportedModel(String),
    #[error(
        "The {what} belongs to the matcher {made_for}, but the matcher in use is {in_use}. Use the two that belong together."
    )]
    WrongMatcher { what: &'static str, made_for: String, in_use: String },
    #[error("The file was made by a newer version of stillyou (format {0}). Update stillyou to open it.")]
    NewerFormat(u32),
    #[error("There are {0} faces. Choose one, from 1 (the largest) to {0}, with --face or in a column named face.")]
    SeveralFaces(usize),
    #[error("There is no face {number}. Choose one from 1 to {count}.")]
    NoSuchFace { number: usize, count: usize },
    #[error("This is not a stillyou gallery.")]
    NotAGallery,
    #[error("The gallery is encrypted, and needs its passphrase.")]
    NeedsPassphrase,
    #[error("Wrong passphrase. The gallery can't be opened without the right one.")]
    WrongPassphrase,
    #[error("The gallery's file is cut off, or damaged at its end. Copy it again, or use a backup.")]
    CutOffGallery,
    #[error("The gallery's file is damaged. Copy it again, or use a backup.")]
    DamagedGallery,
    #[error("The file could not be read or written ({0}).")]
    Storage(String),
    /// What a user wrote or asked for can't be done.
    #[error(transparent)]
    Refused(#[from] crate::Message),
    #[error("The GPU failed ({0}). Try again on the CPU.")]
    Device(String),
    #[error("The picture could not be encoded ({0}).")]
    Encoding(String),
}

impl Error {
    /// A stable key, such as `no-face`, under which a front finds its own wording.
    pub fn code(&self) -> &'static str {
        self.into()
    }
}
