from hubtail.compiled import kernel


def test_a_kernel_that_cannot_be_cached_is_still_compiled():
    # Code with no file leaves Numba no place for a cache, as a read-only system does.
    namespace = {}
    exec("def double(x): return 2 * x", namespace)
    double = kernel(namespace["double"])
    assert double(21) == 42
    assert double.signatures
