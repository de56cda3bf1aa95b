// Stands in for the header of the same name. See ../metal_stdlib.
