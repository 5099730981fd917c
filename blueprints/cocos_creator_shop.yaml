# The same reskin as unity_shop.yaml, which explains each piece, for Cocos Creator 3.
# The cells are nested prefabs, so their changes are written as overrides.
version: 1
reference: ../sample_projects/cocos_creator/assets/ui/Shop.prefab
design: ../sample_projects/designs/spring.psd

pieces:
  - {source: Backdrop, target: Backdrop, assembler: image}
  - {source: Panel/Shelf, target: Window/Goods, assembler: image}
  - {source: Panel/货币栏/底板, target: Window/Wallet, assembler: image}
  - {target: Window/Snowman, assembler: image, clear: true}  # gone from the design
  - source: Panel/Buy/normal
    target: Window/BuyButton
    assembler: image
    states: {hover: Panel/Buy/hover, pressed: Panel/Buy/pressed, disabled: Panel/Buy/disabled}
  - source: Panel/Restock/normal
    target: Window/RestockButton
    assembler: image
    states: {hover: Panel/Restock/hover, pressed: Panel/Restock/pressed, disabled: Panel/Restock/disabled}

  - {source: Panel/Buy/label, target: Window/BuyButton/Label, assembler: text}
  - {source: Panel/Restock/label, target: Window/RestockButton/Label, assembler: text}
  - {source: Panel/货币栏/数量, target: Window/Wallet/Amount, assembler: text, only: [color]}

  - {source: Panel/Background, target: Window/Bg, assembler: [image, layout]}
  - {source: Panel/Ribbon, target: Window/Ribbon, assembler: [image, layout]}
  - {source: Panel/Title, target: Window/Title, assembler: [text, layout]}

  - source: Panel/Goods
    target: Window/Goods/Content
    assembler: list
    cell:
      Card: card
      Icon: icon
      Tag: tag
      Name: {source: name, assembler: text}
      Price: {source: price, assembler: text, only: [color]}

  - {target: Window/Banner, assembler: mount, prefab: ../sample_projects/cocos_creator/assets/ui/SaleBanner.prefab}
  - {target: ., assembler: mount, slot: offerCell, prefab: cocos_creator_shop_cell.yaml}
  - {source: Panel/Badge, target: Window/BadgeSlot, assembler: mount}

keep: [Window/Close, "**/RedDot", "**/Coin"]
exclude: [Mockup, "**/guide*", "**/coin", "**/金币"]
