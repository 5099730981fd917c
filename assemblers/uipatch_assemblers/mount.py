"""`mount`: which prefab a mount point holds. Never its position, rotation or scale."""

from collections.abc import Iterator, Sequence

from uipatch.assembly import Assembler, Binding, Context, FilePath, Options, Phase, Proposal
from uipatch.model import Diagnostic, Field, Node, refuse
from uipatch.model.paths import did_you_mean, listing


class MountOptions(Options):
    prefab: FilePath | None = None
    """The prefab to mount, or a blueprint whose output it is; that blueprint is then applied first."""
    ir: FilePath | None = None
    """Generate the prefab from this IR, as `uipatch new --ir` saves one. With neither this nor `prefab`, it is
    generated from `source`."""
    slot: str | None = None
    """Set this prefab field of a script on the node, and mount nothing. `inspect` lists such fields."""


class MountAssembler(Assembler[MountOptions]):
    name = "mount"
    fields = (Field.PREFAB,)
    options = MountOptions
    phase = Phase.MOUNT

    def accepts(self, node: Node) -> bool:
        return Field.PREFAB in node.writable or bool(node.slots)

    def problems(self, options: MountOptions) -> Iterator[str]:
        if not (options.prefab or options.ir or options.source):
            yield "The mount assembler needs a `prefab`, or a `source` or `ir` to generate one from."
        if options.prefab and options.ir:
            yield "A mount takes a `prefab` or an `ir`, not both."

    def details(self, options: MountOptions) -> Sequence[str]:
        return (options.slot or "",)

    def propose(self, binding: Binding[MountOptions], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        slot = binding.options.slot
        if slot and slot not in node.slots:
            holders = listing((other.path for other in context.root.walk() if slot in other.slots), 5)
            remedy = f"It is on {holders}." if holders else did_you_mean(slot, node.slots)
            raise refuse("slot-not-found", f'No script on "{node.path}" has a prefab field "{slot}".', remedy)
        if binding.options.prefab:
            file = context.prefab(binding.options.prefab)
        else:
            assert context.generate is not None
            file, diagnostics = context.generate(binding, node, context)
            yield from diagnostics
        yield Proposal(node, Field.PREFAB, file, detail=slot or "")
