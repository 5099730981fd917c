# What the editor saves for a fresh object, in its order, by major version. `~` is null.
# A remark after a key, such as `3.8-` or `-3.6`, says which version first wrote it, or first left it out.
values:
  - &white {__type__: cc.Color, r: 255, g: 255, b: 255, a: 255}
  - &lit {__type__: cc.Color, r: 245, g: 245, b: 245, a: 255}
  - &shaded {__type__: cc.Color, r: 200, g: 200, b: 200, a: 255}
  - &grey {__type__: cc.Color, r: 124, g: 124, b: 124, a: 255}
  - &black {__type__: cc.Color, r: 0, g: 0, b: 0, a: 255}
  - &origin {__type__: cc.Vec2, x: 0, y: 0}
  - &zero {__type__: cc.Vec3, x: 0, y: 0, z: 0}
  - &one {__type__: cc.Vec3, x: 1, y: 1, z: 1}
  - &upright {__type__: cc.Quat, x: 0, y: 0, z: 0, w: 1}
  - &materials [{__uuid__: eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432}]
  - &renderer {_visFlags -3.6: 0, _customMaterial: ~, _srcBlendFactor: 2, _dstBlendFactor: 4, _color: *white}

3:
  Prefab:
    {_name: "", _objFlags: 0, __editorExtras__ 3.8-: {}, _native: "", data: ~, optimizationPolicy: 0,
     asyncLoadAssets -3.8: false, persistent: false}
  Node:
    {_name: "", _objFlags: 0, __editorExtras__ 3.8-: {}, _parent: ~, _children: [], _active: true, _components: [],
     _prefab: ~, _lpos: *zero, _lrot: *upright, _lscale: *one, _mobility 3.7-: 0, _layer: 33554432, _euler: *zero,
     _id: ""}
  Stub: {__type__: cc.Node, _objFlags: 0, _parent: ~, _prefab: ~, __editorExtras__ 3.8-: {}}
  PrefabInfo:
    {root: ~, asset: ~, fileId: "", instance 3.8-: ~, targetOverrides 3.8-: ~, nestedPrefabInstanceRoots 3.8-: ~}
  PrefabInstance:
    {fileId: "", prefabRootNode: ~, mountedChildren: [], mountedComponents: [], propertyOverrides: [],
     removedComponents: []}
  CompPrefabInfo: {fileId: ""}
  Component: {_name: "", _objFlags: 0, __editorExtras__ 3.8-: {}, node: ~, _enabled: true, __prefab: ~}
  UITransform: {_contentSize: ~, _anchorPoint: ~}
  UIOpacity: {_opacity: 255}
  Sprite:
    {<<: *renderer, _spriteFrame: ~, _type: 0, _fillType: 0, _sizeMode: 0, _fillCenter: *origin, _fillStart: 0,
     _fillRange: 0, _isTrimmedMode: false, _useGrayscale: false, _atlas: ~}
  Label:
    {<<: *renderer, _string: "", _horizontalAlign: 0, _verticalAlign: 0, _actualFontSize: 0, _fontSize: 0,
     _fontFamily: Arial, _lineHeight: 0, _overflow: 0, _enableWrapText: true, _font: ~, _isSystemFontUsed: true,
     _spacingX: 0, _isItalic: false, _isBold: false, _isUnderline: false, _underlineHeight: 2, _cacheMode: 0,
     _enableOutline 3.8.2-: false, _outlineColor 3.8.2-: *black, _outlineWidth 3.8.2-: 2, _enableShadow 3.8.2-: false,
     _shadowColor 3.8.2-: *black, _shadowOffset 3.8.2-: {__type__: cc.Vec2, x: 2, y: 2}, _shadowBlur 3.8.2-: 2}
  LabelOutline: &outline {_color: ~, _width: 0}
  LabelShadow: &shadow {_color: ~, _offset: ~, _blur: 0}
  Button: &button
    {clickEvents: [], _interactable: true, _transition: 0, _normalColor: *white, _hoverColor: *lit,
     _pressedColor: *shaded, _disabledColor: *grey, _normalSprite: ~, _hoverSprite: ~, _pressedSprite: ~,
     _disabledSprite: ~, _duration: 0.1, _zoomScale: 1.2, _target: ~}
  Toggle: {<<: *button, checkEvents: [], _isChecked: false, _checkMark: ~}
  ProgressBar: {_barSprite: ~, _mode: 2, _totalLength: 1, _progress: 0, _reverse: false}
  Layout:
    {_resizeMode: 0, _layoutType: 0, _cellSize: ~, _startAxis: 0, _paddingLeft: 0, _paddingRight: 0, _paddingTop: 0,
     _paddingBottom: 0, _spacingX: 0, _spacingY: 0, _verticalDirection: 1, _horizontalDirection: 0, _constraint: 0,
     _constraintNum: 2, _affectedByScale: false, _isAlign: false}
  ScrollView:
    {bounceDuration: 0.23, brake: 0.75, elastic: true, inertia: true, horizontal: false, vertical: true,
     cancelInnerEvents: true, scrollEvents: [], _content: ~, _horizontalScrollBar: ~, _verticalScrollBar: ~}
  Mask:
    {_visFlags -3.6: 0, _customMaterial -3.6: ~, _srcBlendFactor -3.6: 2, _dstBlendFactor -3.6: 4, _color -3.6: *white,
     _type: 0, _inverted: false, _segments: 64, _spriteFrame -3.6: ~, _alphaThreshold: 0.1}
  Graphics:
    {<<: *renderer, _lineWidth: 1, _strokeColor: *black, _lineJoin: 2, _lineCap: 0,
     _fillColor: {<<: *white, a: 0}, _miterLimit: 10}
  Widget:
    {_alignFlags: 0, _target: ~, _left: 0, _right: 0, _top: 0, _bottom: 0, _horizontalCenter: 0, _verticalCenter: 0,
     _isAbsLeft: true, _isAbsRight: true, _isAbsTop: true, _isAbsBottom: true, _isAbsHorizontalCenter: true,
     _isAbsVerticalCenter: true, _originalWidth: 0, _originalHeight: 0, _alignMode: 2, _lockFlags: 0}

2:
  Prefab:
    {_name: "", _objFlags: 0, _native: "", data: ~, optimizationPolicy: 0, asyncLoadAssets: false, readonly: false}
  Node:
    {_name: "", _objFlags: 0, _parent: ~, _children: [], _active: true, _level -2.2: 1, _components: [], _prefab: ~,
     _opacity: 255, _color: *white, _contentSize: ~, _anchorPoint: ~, _trs 2.2-: ~, _eulerAngles 2.2-: *zero,
     _position -2.2: *zero, _scale -2.2: *one, _rotationX -2.2: 0, _rotationY -2.2: 0, _quat -2.2: *upright, _skewX: 0,
     _skewY: 0, _zIndex -2.2: 0, _is3DNode 2.2-: false, _groupIndex 2.2-: 0, groupIndex: 0, _id: ""}
  PrefabInfo: {root: ~, asset: ~, fileId: "", sync: false}
  Component: {_name: "", _objFlags: 0, node: ~, _enabled: true}
  Sprite:
    {_materials 2.1-: *materials, _srcBlendFactor: 770, _dstBlendFactor: 771, _spriteFrame: ~, _type: 0, _sizeMode: 0,
     _fillType: 0, _fillCenter: *origin, _fillStart: 0, _fillRange: 0, _isTrimmedMode: false, _state -2.1: 0, _atlas: ~}
  Label:
    {_materials 2.1-: *materials, _srcBlendFactor -2.1: 1, _dstBlendFactor -2.1: 771, _srcBlendFactor 2.4-: 770,
     _dstBlendFactor 2.4-: 771, _useOriginalSize -2.4: false, _string: "", _N$string: "", _fontSize: 0, _lineHeight: 0,
     _enableWrapText: true, _N$file: ~, _isSystemFontUsed: true, _spacingX: 0, _batchAsBitmap 2.1-: false,
     _styleFlags 2.3-: 0, _underlineHeight 2.3-: 0, _N$horizontalAlign: 0, _N$verticalAlign: 0, _N$fontFamily: Arial,
     _N$overflow: 0, _N$cacheMode 2.1-: 0}
  LabelOutline: *outline
  LabelShadow: *shadow
  Button: &old_button
    {_normalMaterial 2.1-: ~, _grayMaterial 2.1-: ~, duration: 0.1, zoomScale: 1.2, clickEvents: [],
     _N$interactable: true, _N$enableAutoGrayEffect: false, _N$transition 2.1-: 0, transition: 0,
     _N$normalColor: *white, _N$pressedColor 2.1-: *shaded, pressedColor: *shaded, _N$hoverColor 2.1-: *lit,
     hoverColor: *lit, _N$disabledColor: *grey, _N$normalSprite: ~, _N$pressedSprite: ~, pressedSprite: ~,
     _N$hoverSprite: ~, hoverSprite: ~, _N$disabledSprite: ~, _N$target: ~}
  Toggle: {<<: *old_button, toggleGroup: ~, checkMark: ~, checkEvents: [], _N$isChecked: false}
  ProgressBar: {_N$totalLength: 1, _N$barSprite: ~, _N$mode: 2, _N$progress: 0, _N$reverse: false}
  Layout:
    {_layoutSize: ~, _resize: 0, _N$layoutType: 0, _N$padding -2.1: 0, _N$cellSize: ~, _N$startAxis: 0,
     _N$paddingLeft: 0, _N$paddingRight: 0, _N$paddingTop: 0, _N$paddingBottom: 0, _N$spacingX: 0, _N$spacingY: 0,
     _N$verticalDirection: 1, _N$horizontalDirection: 0, _N$affectedByScale 2.1-: false}
  ScrollView:
    {horizontal: false, vertical: true, inertia: true, brake: 0.75, elastic: true, bounceDuration: 0.23,
     scrollEvents: [], cancelInnerEvents: true, _N$content: ~, content: ~, _N$horizontalScrollBar: ~,
     _N$verticalScrollBar: ~}
  Mask:
    {_materials 2.1-: *materials, _srcBlendFactor -2.1: 770, _dstBlendFactor -2.1: 771, _spriteFrame: ~, _type: 0,
     _segments: 64, _N$alphaThreshold: 0, _N$inverted: false}
  Widget:
    {alignMode: 1, _target: ~, _alignFlags: 0, _left: 0, _right: 0, _top: 0, _bottom: 0, _verticalCenter: 0,
     _horizontalCenter: 0, _isAbsLeft: true, _isAbsRight: true, _isAbsTop: true, _isAbsBottom: true,
     _isAbsHorizontalCenter: true, _isAbsVerticalCenter: true, _originalWidth: 0, _originalHeight: 0}
