<GameFile>
  <PropertyGroup Name="SaleBanner" Type="Layer" ID="b4a5ac4d-4b5b-4c34-9ae4-4d6d46e51e22" Version="3.10.0.0" />
  <Content ctype="GameProjectContent">
    <Content>
      <Animation Duration="0" Speed="1.0000" />
      <ObjectData Name="Layer" Tag="1" ctype="GameLayerObjectData">
        <Size X="240.0000" Y="428.0000" />
        <Children>
          <AbstractNodeData Name="Poster" ActionTag="574511080" Tag="2" IconVisible="False" Scale9Width="240" Scale9Height="428" ctype="ImageViewObjectData">
            <Size X="240.0000" Y="428.0000" />
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="120.0000" Y="214.0000" />
            <Scale ScaleX="1.0000" ScaleY="1.0000" />
            <CColor A="255" R="255" G="255" B="255" />
            <PrePosition X="0.5000" Y="0.5000" />
            <PreSize X="1.0000" Y="1.0000" />
            <FileData Type="Normal" Path="sprites/banner_sale.png" Plist="" />
          </AbstractNodeData>
          <AbstractNodeData Name="Headline" ActionTag="1974652997" Tag="3" IconVisible="False" LeftMargin="14.0000" RightMargin="14.0000" TopMargin="36.0000" BottomMargin="336.0000" IsCustomSize="True" FontSize="34" LabelText="Big Sale" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" OutlineSize="2" OutlineEnabled="True" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
            <Size X="212.0000" Y="56.0000" />
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="120.0000" Y="364.0000" />
            <Scale ScaleX="1.0000" ScaleY="1.0000" />
            <CColor A="255" R="255" G="255" B="255" />
            <PrePosition X="0.5000" Y="0.8505" />
            <PreSize X="0.8833" Y="0.1308" />
            <OutlineColor A="255" R="72" G="38" B="106" />
            <ShadowColor A="102" R="0" G="0" B="0" />
          </AbstractNodeData>
          <AbstractNodeData Name="Offer" ActionTag="-654266064" Tag="4" IconVisible="False" LeftMargin="30.0000" RightMargin="30.0000" TopMargin="354.0000" BottomMargin="34.0000" IsCustomSize="True" FontSize="24" LabelText="Double coins" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
            <Size X="180.0000" Y="40.0000" />
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="120.0000" Y="54.0000" />
            <Scale ScaleX="1.0000" ScaleY="1.0000" />
            <CColor A="255" R="255" G="233" B="163" />
            <PrePosition X="0.5000" Y="0.1262" />
            <PreSize X="0.7500" Y="0.0935" />
            <OutlineColor A="255" R="255" G="0" B="0" />
            <ShadowColor A="102" R="0" G="0" B="0" />
          </AbstractNodeData>
        </Children>
      </ObjectData>
    </Content>
  </Content>
</GameFile>