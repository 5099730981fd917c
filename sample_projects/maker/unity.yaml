# What Unity 2022.3 writes for a fresh object, in its order. `~` stands for a value that the writer always gives.
Object: &object
  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: &none {fileID: 0}
  m_PrefabInstance: *none
  m_PrefabAsset: *none
GameObject:
  <<: *object
  serializedVersion: 6
  m_Component: ~
  m_Layer: 5
  m_Name: ~
  m_TagString: Untagged
  m_Icon: *none
  m_NavMeshLayer: 0
  m_StaticEditorFlags: 0
  m_IsActive: 1
RectTransform:
  <<: *object
  m_GameObject: ~
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_ConstrainProportionsScale: 0
  m_Children: ~
  m_Father: ~
  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}
  m_AnchorMin: {x: 0, y: 0}
  m_AnchorMax: {x: 0, y: 0}
  m_AnchoredPosition: {x: 0, y: 0}
  m_SizeDelta: {x: 0, y: 0}
  m_Pivot: {x: 0.5, y: 0.5}
CanvasRenderer:
  <<: *object
  m_GameObject: ~
  m_CullTransparentMesh: 1
Canvas:
  <<: *object
  m_GameObject: ~
  m_Enabled: 1
  serializedVersion: 3
  m_RenderMode: 0
  m_Camera: *none
  m_PlaneDistance: 100
  m_PixelPerfect: 0
  m_ReceivesEvents: 1
  m_OverrideSorting: 0
  m_OverridePixelPerfect: 0
  m_SortingBucketNormalizedSize: 0
  m_VertexColorAlwaysGammaSpace: 0
  m_AdditionalShaderChannelsFlag: 0
  m_UpdateRectTransformForStandalone: 0
  m_SortingLayerID: 0
  m_SortingOrder: 0
  m_TargetDisplay: 0
MonoBehaviour:
  <<: *object
  m_GameObject: ~
  m_Enabled: 1
  m_EditorHideFlags: 0
  m_Script: ~
  m_Name: ""
  m_EditorClassIdentifier: ""
PrefabInstance:
  m_ObjectHideFlags: 0
  serializedVersion: 2
  m_Modification:
    serializedVersion: 3
    m_TransformParent: ~
    m_Modifications: ~
    m_RemovedComponents: []
    m_RemovedGameObjects: []
    m_AddedGameObjects: []
    m_AddedComponents: []
  m_SourcePrefab: ~
SceneRoots:
  m_ObjectHideFlags: 0
  m_Roots: ~

# uGUI's scripts: `guid` names the script, and the rest follows the MonoBehaviour's own keys.
Graphic: &graphic
  m_Material: *none
  m_Color: &white {r: 1, g: 1, b: 1, a: 1}
  m_RaycastTarget: 1
  m_RaycastPadding: {x: 0, y: 0, z: 0, w: 0}
  m_Maskable: 1
  m_OnCullStateChanged: {m_PersistentCalls: {m_Calls: []}}
Image:
  <<: *graphic
  guid: fe87c0e1cc204ed48ad3b37840f39efc
  m_Sprite: ~
  m_Type: ~
  m_PreserveAspect: 0
  m_FillCenter: 1
  m_FillMethod: 4
  m_FillAmount: 1
  m_FillClockwise: 1
  m_FillOrigin: 0
  m_UseSpriteMesh: 0
  m_PixelsPerUnitMultiplier: 1
Text:
  <<: *graphic
  guid: 5f7201a12d95ffc409449d95f23cf332
  m_FontData:
    m_Font: {fileID: 10102, guid: "0000000000000000e000000000000000", type: 0}
    m_FontSize: ~
    m_FontStyle: 0
    m_BestFit: 0
    m_MinSize: 10
    m_MaxSize: 48
    m_Alignment: 4
    m_AlignByGeometry: 0
    m_RichText: 1
    m_HorizontalOverflow: 1
    m_VerticalOverflow: 1
    m_LineSpacing: 1
  m_Text: ~
Shadow: &shadow
  guid: cfabb0440166ab443bba8876756fdfa9
  m_EffectColor: {r: 0, g: 0, b: 0, a: 0.4}
  m_EffectDistance: ~
  m_UseGraphicAlpha: 1
Outline:
  <<: *shadow
  guid: e19747de3f5aca642ab2be37e372fb86
Button:
  guid: 4e29b1a8efbd4b44bb3f3716e73f07ff
  m_Navigation:
    {m_Mode: 3, m_WrapAround: 0, m_SelectOnUp: *none, m_SelectOnDown: *none, m_SelectOnLeft: *none, m_SelectOnRight: *none}
  m_Transition: ~
  m_Colors:
    m_NormalColor: *white
    m_HighlightedColor: &lit {r: 0.9607843, g: 0.9607843, b: 0.9607843, a: 1}
    m_PressedColor: {r: 0.78431374, g: 0.78431374, b: 0.78431374, a: 1}
    m_SelectedColor: *lit
    m_DisabledColor: {r: 0.78431374, g: 0.78431374, b: 0.78431374, a: 0.5019608}
    m_ColorMultiplier: 1
    m_FadeDuration: 0.1
  m_SpriteState: {m_HighlightedSprite: *none, m_PressedSprite: *none, m_SelectedSprite: *none, m_DisabledSprite: *none}
  m_AnimationTriggers:
    m_NormalTrigger: Normal
    m_HighlightedTrigger: Highlighted
    m_PressedTrigger: Pressed
    m_SelectedTrigger: Selected
    m_DisabledTrigger: Disabled
  m_Interactable: 1
  m_TargetGraphic: ~
  m_OnClick: {m_PersistentCalls: {m_Calls: ~}}
PersistentCall:
  m_Target: ~
  m_TargetAssemblyTypeName: ~
  m_MethodName: ~
  m_Mode: 1
  m_Arguments:
    m_ObjectArgument: *none
    m_ObjectArgumentAssemblyTypeName: UnityEngine.Object, UnityEngine
    m_IntArgument: 0
    m_FloatArgument: 0
    m_StringArgument: ""
    m_BoolArgument: 0
  m_CallState: 2
GridLayoutGroup:
  guid: 8a8695521f0d02e499659fee002a26c2
  m_Padding: {m_Left: 0, m_Right: 0, m_Top: 0, m_Bottom: 0}
  m_ChildAlignment: 0
  m_StartCorner: 0
  m_StartAxis: 0
  m_CellSize: ~
  m_Spacing: ~
  m_Constraint: 1
  m_ConstraintCount: ~
CanvasScaler:
  guid: 0cd44c1031e13a943bb63640046fad76
  m_UiScaleMode: 1
  m_ReferencePixelsPerUnit: 100
  m_ScaleFactor: 1
  m_ReferenceResolution: ~
  m_ScreenMatchMode: 1
  m_MatchWidthOrHeight: 0
  m_PhysicalUnit: 3
  m_FallbackScreenDPI: 96
  m_DefaultSpriteDPI: 96
  m_DynamicPixelsPerUnit: 1
  m_PresetInfoIsWorld: 0
GraphicRaycaster:
  guid: dc42784cf147c0c48a680349fa168899
  m_IgnoreReversedGraphics: 1
  m_BlockingObjects: 0
  m_BlockingMask: {serializedVersion: 2, m_Bits: 4294967295}
EventSystem:
  guid: 76c392e42b5098c458856cdf6ecaaaa1
  m_FirstSelected: *none
  m_sendNavigationEvents: 1
  m_DragThreshold: 10
StandaloneInputModule:
  guid: 4f231c4fb786f3946a6b90b886c48677
  m_SendPointerHoverToParent: 1
  m_HorizontalAxis: Horizontal
  m_VerticalAxis: Vertical
  m_SubmitButton: Submit
  m_CancelButton: Cancel
  m_InputActionsPerSecond: 10
  m_RepeatDelay: 0.5
  m_ForceModuleActive: 0

# Importers, for .meta files. Each ends with the keys of `Importer`.
Importer: {userData: "", assetBundleName: "", assetBundleVariant: ""}
DefaultImporter: {externalObjects: {}}
PrefabImporter: {externalObjects: {}}
MonoImporter: {externalObjects: {}, serializedVersion: 2, defaultReferences: [], executionOrder: 0, icon: {instanceID: 0}}
TextureImporter:
  internalIDToNameTable: []
  externalObjects: {}
  serializedVersion: 12
  mipmaps:
    {mipMapMode: 0, enableMipMap: 0, sRGBTexture: 1, linearTexture: 0, fadeOut: 0, borderMipMap: 0,
     mipMapsPreserveCoverage: 0, alphaTestReferenceValue: 0.5, mipMapFadeDistanceStart: 1, mipMapFadeDistanceEnd: 3}
  bumpmap: {convertToNormalMap: 0, externalNormalMap: 0, heightScale: 0.25, normalMapFilter: 0, flipGreenChannel: 0}
  isReadable: 0
  streamingMipmaps: 0
  streamingMipmapsPriority: 0
  vTOnly: 0
  ignoreMipmapLimit: 0
  grayScaleToAlpha: 0
  generateCubemap: 6
  cubemapConvolution: 0
  seamlessCubemap: 0
  textureFormat: 1
  maxTextureSize: 2048
  textureSettings: {serializedVersion: 2, filterMode: 1, aniso: 1, mipBias: 0, wrapU: 1, wrapV: 1, wrapW: 0}
  nPOTScale: 0
  lightmap: 0
  compressionQuality: 50
  spriteMode: 1
  spriteExtrude: 1
  spriteMeshType: 0
  alignment: 0
  spritePivot: {x: 0.5, y: 0.5}
  spritePixelsToUnits: 100
  spriteBorder: ~
  spriteGenerateFallbackPhysicsShape: 0
  alphaUsage: 1
  alphaIsTransparency: 1
  spriteTessellationDetail: -1
  textureType: 8
  textureShape: 1
  singleChannelComponent: 0
  flipbookRows: 1
  flipbookColumns: 1
  maxTextureSizeSet: 0
  compressionQualitySet: 0
  textureFormatSet: 0
  ignorePngGamma: 0
  applyGammaDecoding: 0
  swizzle: 50462976
  cookieLightType: 0
  platformSettings:
    - {serializedVersion: 3, buildTarget: DefaultTexturePlatform, maxTextureSize: 2048, resizeAlgorithm: 0,
       textureFormat: -1, textureCompression: 2, compressionQuality: 50, crunchedCompression: 0,
       allowsAlphaSplitting: 0, overridden: 0, ignorePlatformSupport: 0, androidETC2FallbackOverride: 0,
       forceMaximumCompressionQuality_BC6H_BC7: 0}
  spriteSheet:
    {serializedVersion: 2, sprites: [], outline: [], physicsShape: [], bones: [],
     spriteID: 5e97eb03825dee720800000000000000, internalID: 0, vertices: [], indices: "", edges: [], weights: [],
     secondaryTextures: [], nameFileIdTable: {}}
  mipmapLimitGroupName: ""
  pSDRemoveMatte: 0
