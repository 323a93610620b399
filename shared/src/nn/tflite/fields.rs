//! Reads a FlatBuffer's tables field by field, checking each field as it is read.

use flatbuffers::{Follow, ForwardsUOffset, InvalidFlatbuffer, Vector, Verifiable, Verifier, VerifierOptions};

use crate::text::{Error, Result};

#[derive(Clone, Copy)]
pub struct Table<'a>(flatbuffers::Table<'a>);

impl<'a> Follow<'a> for Table<'a> {
    type Inner = Self;

    unsafe fn follow(buffer: &'a [u8], place: usize) -> Self {
        // SAFETY: the caller promises that a table starts here.
        Self(unsafe { flatbuffers::Table::new(buffer, place) })
    }
}

impl Verifiable for Table<'_> {
    fn run_verifier(verifier: &mut Verifier, place: usize) -> std::result::Result<(), InvalidFlatbuffer> {
        verifier.visit_table(place)?.finish();
        Ok(())
    }
}

fn damaged(_: InvalidFlatbuffer) -> Error {
    Error::DamagedModel("it is not a whole TFLite file".into())
}

impl<'a> Table<'a> {
    pub fn root(file: &'a [u8]) -> Result<Self> {
        flatbuffers::root::<Self>(file).map_err(damaged)
    }

    /// `slot` is the field's place in its table's schema.
    pub fn field<T: Follow<'a> + Verifiable + 'a>(self, slot: u16) -> Result<Option<T::Inner>> {
        let (options, offset) = (VerifierOptions::default(), flatbuffers::field_index_to_field_offset(slot));
        let mut verifier = Verifier::new(&options, self.0.buf());
        verifier
            .visit_table(self.0.loc())
            .and_then(|table| table.visit_field::<T>("", offset, false))
            .map_err(damaged)?;
        // SAFETY: the field has just been verified as a `T`.
        Ok(unsafe { self.0.get::<T>(offset, None) })
    }

    pub fn table(self, slot: u16) -> Result<Option<Self>> {
        self.field::<ForwardsUOffset<Self>>(slot)
    }

    pub fn tables(self, slot: u16) -> Result<Vec<Self>> {
        Ok(self.field::<ForwardsUOffset<Vector<ForwardsUOffset<Self>>>>(slot)?.into_iter().flatten().collect())
    }

    pub fn integers(self, slot: u16) -> Result<Vec<i32>> {
        Ok(self.field::<ForwardsUOffset<Vector<i32>>>(slot)?.into_iter().flatten().collect())
    }

    pub fn bytes(self, slot: u16) -> Result<&'a [u8]> {
        Ok(self.field::<ForwardsUOffset<Vector<u8>>>(slot)?.map_or(&[], |vector| vector.bytes()))
    }
}
