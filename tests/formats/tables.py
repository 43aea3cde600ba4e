"""What the tests of tables share."""

import io

import pytest

import hubtail as ht


def read_text(text, **options):
    return ht.read(io.BytesIO(text.encode() if isinstance(text, str) else text), **options)


def degrees(network):
    return network.simple_degrees().to_array().tolist()


def refusal(text, reader=ht.read, **options):
    with pytest.raises(ht.HubtailError) as caught:
        reader(io.BytesIO(text.encode() if isinstance(text, str) else text), **options)
    return str(caught.value)


def sequences(network):
    """Every degree sequence, without the names, which may quote the file."""
    return sorted(sequence.to_array().tolist() for sequence in ht.degree_sequences(network))
