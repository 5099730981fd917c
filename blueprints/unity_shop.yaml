# Reskins the winter shop for spring:   uipatch apply blueprints/unity_shop.yaml
# ... or for autumn:                    uipatch apply blueprints/unity_shop.yaml sample_projects/designs/autumn.psd
version: 1
reference: ../sample_projects/unity/Assets/UI/Shop.prefab
design: ../sample_projects/designs/spring.psd

pieces:
  # image: a layer or a group becomes the node's sprite, with its effects, 9-sliced if the old one was.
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

  # text: words, size, colour, stroke and shadow. The game fills in the amount, so only its colour changes.
  - {source: Panel/Buy/label, target: Window/BuyButton/Label, assembler: text}
  - {source: Panel/Restock/label, target: Window/RestockButton/Label, assembler: text}
  - {source: Panel/货币栏/数量, target: Window/Wallet/Amount, assembler: text, only: [color]}

  # layout: these also take the design's position and size.
  - {source: Panel/Background, target: Window/Bg, assembler: [image, layout]}
  - {source: Panel/Ribbon, target: Window/Ribbon, assembler: [image, layout]}
  - {source: Panel/Title, target: Window/Title, assembler: [text, layout]}

  # list: the design's nth cell goes to the grid's nth cell, as overrides on the nested prefab.
  - source: Panel/Goods
    target: Window/Goods/Content
    assembler: list
    cell:
      Card: card
      Icon: icon
      Tag: tag
      Name: {source: name, assembler: text}
      Price: {source: price, assembler: text, only: [color]}

  # mount: another banner, and a new skin for the cells that the shop's script creates at run time.
  - {target: Window/Banner, assembler: mount, prefab: ../sample_projects/unity/Assets/UI/SaleBanner.prefab}
  - {target: ., assembler: mount, slot: offerCell, prefab: unity_shop_cell.yaml}
  # The badge is new this season: its prefab is generated from the group.
  - {source: Panel/Badge, target: Window/BadgeSlot, assembler: mount}

keep: [Window/Close, "**/RedDot", "**/Coin"]
exclude: [Mockup, "**/guide*", "**/coin", "**/金币"]
