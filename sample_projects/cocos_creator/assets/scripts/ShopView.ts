import { _decorator, Component, instantiate, Label, Node, Prefab } from 'cc';
import { ShopCell } from './ShopCell';
const { ccclass, property } = _decorator;

@ccclass('ShopView')
export class ShopView extends Component {
    @property(Label) amount: Label = null!;
    @property(Node) content: Node = null!;
    @property(Prefab) offerCell: Prefab = null!;

    private coins = 12480;

    onBuy() {
        const first = this.content.getComponentInChildren(ShopCell);
        if (!first || first.cost > this.coins) return;
        this.coins -= first.cost;
        this.amount.string = this.coins.toLocaleString('en');
        first.node.destroy();
    }

    onRestock() {
        while (this.content.children.length < 6) this.content.addChild(instantiate(this.offerCell));
    }

    onClose() {
        this.node.active = false;
    }
}
