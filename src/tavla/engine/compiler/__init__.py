"""How kernels are compiled and kept on disk, and the vector operations that they are made of."""
