//! What a file's faces say of its layers.

use itertools::Itertools;

use crate::rules::syntax::{Face, Look, Program, Role};

pub(in crate::rules) fn is_found(program: &Program, face: &Face) -> bool {
    program.variable(face.item).is_some_and(|it| it.role == Role::Find)
}

pub(in crate::rules) fn found_faces(program: &Program) -> impl Iterator<Item = &Face> + Clone {
    program.faces.iter().filter(|face| is_found(program, face))
}

/// Where ships are found, the `given` list of their lengths. A picture shows it as ships.
pub(in crate::rules) fn fleet(program: &Program) -> Option<usize> {
    found_faces(program).find(|face| face.look == Look::Ship)?;
    let mut variables = program.variables();
    variables.find(|(_, it)| it.is_list && it.indices.is_empty()).map(|(item, _)| item)
}

/// Whether a found layer is one mark or nothing, as shading is.
pub(in crate::rules) fn is_mark(face: &Face) -> bool {
    !face.has_numbers && face.legend.iter().map(|(_, value)| value).all_equal()
}
