"""`mount`: which prefab a mount point holds. Never its position, rotation or scale."""

from collections.abc import Iterator, Sequence

from uipatch.assembly import Assembler, Binding, Context, FilePath, Options, Phase, Proposal
from uipatch.model import Diagnostic, Field, Node, refuse
from uipatch.model.paths import did_you_mean, listing


class MountOptions(Options):
    prefab: FilePath | None = None
    """The prefab to mount, or a blueprint whose output it is; that blueprint is then applied first."""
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
        if not options.prefab:
            yield "The mount assembler needs a `prefab`."

    def details(self, options: MountOptions) -> Sequence[str]:
        return (options.slot or "",)

    def propose(self, binding: Binding[MountOptions], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        slot = binding.options.slot
        if slot and slot not in node.slots:
            holders = listing((other.path for other in context.root.walk() if slot in other.slots), 5)
            remedy = f"It is on {holders}." if holders else did_you_mean(slot, node.slots)
            raise refuse("slot-not-found", f'No script on "{node.path}" has a prefab field "{slot}".', remedy)
        assert binding.options.prefab is not None
        yield Proposal(node, Field.PREFAB, context.prefab(binding.options.prefab), detail=slot or "")
