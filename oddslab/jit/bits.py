"""Bit operations that every CPU has and Python cannot spell. They can be called only from inside a kernel."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _popcount(_typing: Any, word: Any) -> Any:
    """How many bits of an integer are set, as an int64."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, types.int64)

    return types.int64(word), generate


def _lowest_bit(_typing: Any, word: Any) -> Any:
    """The position of the lowest set bit, as an int64; 64 for zero."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.uint64), generate


def _highest_bit(_typing: Any, word: Any) -> Any:
    """The position of the highest set bit, as an int64; -1 for zero."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.sub(ir.IntType(64)(63), builder.ctlz(arguments[0], ir.IntType(1)(0)))

    return types.int64(types.uint64), generate


def _multiply_wide(_typing: Any, left: Any, right: Any) -> Any:
    """The high and the low word of the 128-bit product of two uint64s."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        product = builder.mul(builder.zext(arguments[0], wide), builder.zext(arguments[1], wide))
        halves = [builder.trunc(builder.lshr(product, wide(64)), word), builder.trunc(product, word)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.uint64, 2)(types.uint64, types.uint64), generate


popcount = intrinsic(_popcount)
lowest_bit = intrinsic(_lowest_bit)
highest_bit = intrinsic(_highest_bit)
multiply_wide = intrinsic(_multiply_wide)
