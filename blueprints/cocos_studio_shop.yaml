# The same reskin as unity_shop.yaml, which explains each piece, for Cocos Studio.
# Its buttons have no hover state, and its cells are copies. Publish the project afterwards: games load the .csb.
version: 1
reference: ../sample_projects/cocos_studio/cocosstudio/Shop.csd
design: ../sample_projects/designs/spring.psd

pieces:
  - {source: Backdrop, target: Backdrop, assembler: image}
  - {source: Panel/Shelf, target: Window/Goods, assembler: image}
  - {source: Panel/货币栏/底板, target: Window/Wallet, assembler: image}
  - {target: Window/Snowman, assembler: image, clear: true}  # gone from the design
  - source: Panel/Buy/normal
    target: Window/BuyButton
    assembler: image
    states: {pressed: Panel/Buy/pressed, disabled: Panel/Buy/disabled}
  - source: Panel/Restock/normal
    target: Window/RestockButton
    assembler: image
    states: {pressed: Panel/Restock/pressed, disabled: Panel/Restock/disabled}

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

  - {target: Window/Banner, assembler: mount, prefab: ../sample_projects/cocos_studio/cocosstudio/SaleBanner.csd}
  - {source: Panel/Badge, target: Window/BadgeSlot, assembler: mount}

keep: [Window/Close, "**/RedDot", "**/Coin"]
exclude: [Mockup, "**/guide*", "**/coin", "**/金币"]
