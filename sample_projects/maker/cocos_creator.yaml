# What Cocos Creator 3.8 writes for a fresh object, in its order. `~` that the writer does not replace is null.
cc.Prefab:
  {_name: ~, _objFlags: 0, __editorExtras__: {}, _native: "", data: {__id__: 1}, optimizationPolicy: 0, persistent: false}
cc.Node:
  _name: ~
  _objFlags: 0
  __editorExtras__: {}
  _parent: ~
  _children: ~
  _active: true
  _components: ~
  _prefab: ~
  _lpos: ~
  _lrot: {__type__: cc.Quat, x: 0, y: 0, z: 0, w: 1}
  _lscale: {__type__: cc.Vec3, x: 1, y: 1, z: 1}
  _mobility: 0
  _layer: 33554432
  _euler: {__type__: cc.Vec3, x: 0, y: 0, z: 0}
  _id: ""
cc.PrefabInfo:
  {root: {__id__: 1}, asset: {__id__: 0}, fileId: ~, instance: ~, targetOverrides: ~, nestedPrefabInstanceRoots: ~}
cc.PrefabInstance:
  fileId: ~
  prefabRootNode: {__id__: 1}
  mountedChildren: []
  mountedComponents: []
  propertyOverrides: ~
  removedComponents: []
cc.ClickEvent: {target: {__id__: 1}, component: "", _componentId: ~, handler: ~, customEventData: ""}

# Components: each starts with the keys of `Component` and ends with an empty `_id`.
Component: {_name: "", _objFlags: 0, __editorExtras__: {}, node: ~, _enabled: true, __prefab: ~}
cc.UITransform:
  _contentSize: ~
  _anchorPoint: {__type__: cc.Vec2, x: 0.5, y: 0.5}
Renderer: &renderer
  _customMaterial: ~
  _srcBlendFactor: 2
  _dstBlendFactor: 4
  _color: &white {__type__: cc.Color, r: 255, g: 255, b: 255, a: 255}
cc.Sprite:
  <<: *renderer
  _spriteFrame: ~
  _type: ~
  _fillType: 0
  _sizeMode: ~
  _fillCenter: {__type__: cc.Vec2, x: 0, y: 0}
  _fillStart: 0
  _fillRange: 0
  _isTrimmedMode: true
  _useGrayscale: false
  _atlas: ~
cc.Label:
  <<: *renderer
  _string: ~
  _horizontalAlign: 1
  _verticalAlign: 1
  _actualFontSize: ~
  _fontSize: ~
  _fontFamily: Arial
  _lineHeight: ~
  _overflow: 1
  _enableWrapText: false
  _font: ~
  _isSystemFontUsed: true
  _spacingX: 0
  _isItalic: false
  _isBold: false
  _isUnderline: false
  _underlineHeight: 2
  _cacheMode: 0
  _enableOutline: ~
  _outlineColor: ~
  _outlineWidth: ~
  _enableShadow: ~
  _shadowColor: {__type__: cc.Color, r: 0, g: 0, b: 0, a: 102}
  _shadowOffset: ~
  _shadowBlur: 0
cc.Button:
  clickEvents: ~
  _interactable: true
  _transition: ~
  _normalColor: *white
  _hoverColor: {__type__: cc.Color, r: 211, g: 211, b: 211, a: 255}
  _pressedColor: *white
  _disabledColor: {__type__: cc.Color, r: 124, g: 124, b: 124, a: 255}
  _normalSprite: ~
  _hoverSprite: ~
  _pressedSprite: ~
  _disabledSprite: ~
  _duration: 0.1
  _zoomScale: 0.9
  _target: ~
cc.Layout:
  {_resizeMode: 0, _layoutType: 3, _cellSize: {__type__: cc.Size, width: 40, height: 40}, _startAxis: 0,
   _paddingLeft: 0, _paddingRight: 0, _paddingTop: 0, _paddingBottom: 0, _spacingX: ~, _spacingY: ~,
   _verticalDirection: 1, _horizontalDirection: 0, _constraint: 2, _constraintNum: ~, _affectedByScale: false,
   _isAlign: false}
cc.Widget:
  {_alignFlags: 45, _target: ~, _left: 0, _right: 0, _top: 0, _bottom: 0, _horizontalCenter: 0, _verticalCenter: 0,
   _isAbsLeft: true, _isAbsRight: true, _isAbsTop: true, _isAbsBottom: true, _isAbsHorizontalCenter: true,
   _isAbsVerticalCenter: true, _originalWidth: 100, _originalHeight: 100, _alignMode: 2, _lockFlags: 0}

# The `userData` of an image's two sub-assets.
texture:
  {wrapModeS: clamp-to-edge, wrapModeT: clamp-to-edge, imageUuidOrDatabaseUri: ~, isUuid: true, visible: false,
   minfilter: linear, magfilter: linear, mipfilter: none, anisotropy: 0}
sprite-frame:
  {trimType: none, trimThreshold: 1, rotated: false, offsetX: 0, offsetY: 0, trimX: 0, trimY: 0, width: ~, height: ~,
   rawWidth: ~, rawHeight: ~, borderTop: ~, borderBottom: ~, borderLeft: ~, borderRight: ~, packable: true,
   pixelsToUnit: 100, pivotX: 0.5, pivotY: 0.5, meshType: 0, vertices: ~, isUuid: true, imageUuidOrDatabaseUri: ~,
   atlasUuid: ""}
