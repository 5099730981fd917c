import { _decorator, Component, Label } from 'cc';
const { ccclass, property } = _decorator;

@ccclass('ShopCell')
export class ShopCell extends Component {
    @property(Label) price: Label = null!;

    get cost() {
        return Number(this.price.string.replace(/,/g, ''));
    }
}
