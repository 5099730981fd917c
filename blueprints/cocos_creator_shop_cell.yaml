# The cell that the shop's script creates at run time.
# cocos_creator_shop.yaml applies this first and points the script at it.
version: 1
reference: ../sample_projects/cocos_creator/assets/ui/ShopCell.prefab
design: ../sample_projects/designs/spring.psd
frame: {layer: Panel/Goods/Cell 1/card, node: .}  # the prefab is one cell of a full-screen design

pieces:
  - {source: Panel/Goods/Cell 1/card, target: Card, assembler: image}
  - {source: Panel/Goods/Cell 1/icon, target: Icon, assembler: image}
  - {source: Panel/Goods/Cell 1/tag, target: Tag, assembler: image}
  - {source: Panel/Goods/Cell 1/name, target: Name, assembler: text, content: keep}
  - {source: Panel/Goods/Cell 1/price, target: Price, assembler: text, only: [color]}

keep: [Coin]
