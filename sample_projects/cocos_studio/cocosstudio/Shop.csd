<GameFile>
  <PropertyGroup Name="Shop" Type="Layer" ID="d00aae6b-7fbf-47a4-966d-8df36805d7ae" Version="3.10.0.0" />
  <Content ctype="GameProjectContent">
    <Content>
      <Animation Duration="0" Speed="1.0000" />
      <ObjectData Name="Layer" Tag="1" ctype="GameLayerObjectData">
        <Size X="1280.0000" Y="720.0000" />
        <Children>
          <AbstractNodeData Name="Backdrop" ActionTag="1220189982" Tag="2" IconVisible="False" Scale9Width="1280" Scale9Height="720" ctype="ImageViewObjectData">
            <Size X="1280.0000" Y="720.0000" />
            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
            <Position X="640.0000" Y="360.0000" />
            <Scale ScaleX="1.0000" ScaleY="1.0000" />
            <CColor A="255" R="255" G="255" B="255" />
            <PrePosition X="0.5000" Y="0.5000" />
            <PreSize X="1.0000" Y="1.0000" />
            <FileData Type="Normal" Path="sprites/backdrop.png" Plist="" />
          </AbstractNodeData>
          <AbstractNodeData Name="Window" ActionTag="31574434" Tag="3" IconVisible="False" LeftMargin="190.0000" RightMargin="190.0000" TopMargin="88.0000" BottomMargin="32.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
            <Size X="900.0000" Y="600.0000" />
            <Children>
              <AbstractNodeData Name="Bg" ActionTag="-1508104522" Tag="4" IconVisible="False" LeftMargin="-20.0000" RightMargin="-20.0000" TopMargin="-20.0000" BottomMargin="-20.0000" Scale9Enable="True" LeftEage="64" RightEage="64" TopEage="64" BottomEage="72" Scale9OriginX="64" Scale9OriginY="64" Scale9Width="32" Scale9Height="24" ctype="ImageViewObjectData">
                <Size X="940.0000" Y="640.0000" />
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="450.0000" Y="300.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.5000" Y="0.5000" />
                <PreSize X="1.0444" Y="1.0667" />
                <FileData Type="Normal" Path="sprites/window.png" Plist="" />
              </AbstractNodeData>
              <AbstractNodeData Name="Ribbon" ActionTag="430948306" Tag="5" IconVisible="False" LeftMargin="220.0000" RightMargin="220.0000" TopMargin="-48.0000" BottomMargin="552.0000" Scale9Width="460" Scale9Height="96" ctype="ImageViewObjectData">
                <Size X="460.0000" Y="96.0000" />
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="450.0000" Y="600.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.5000" Y="1.0000" />
                <PreSize X="0.5111" Y="0.1600" />
                <FileData Type="Normal" Path="sprites/ribbon.png" Plist="" />
              </AbstractNodeData>
              <AbstractNodeData Name="Title" ActionTag="-480442102" Tag="6" IconVisible="False" LeftMargin="290.0000" RightMargin="290.0000" TopMargin="-38.0000" BottomMargin="580.0000" IsCustomSize="True" FontSize="32" LabelText="Winter Market" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" OutlineSize="2" OutlineEnabled="True" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ShadowEnabled="True" ctype="TextObjectData">
                <Size X="320.0000" Y="58.0000" />
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="450.0000" Y="609.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.5000" Y="1.0150" />
                <PreSize X="0.3556" Y="0.0967" />
                <OutlineColor A="255" R="48" G="53" B="122" />
                <ShadowColor A="102" R="0" G="0" B="0" />
              </AbstractNodeData>
              <AbstractNodeData Name="Banner" ActionTag="1423106746" Tag="7" IconVisible="True" LeftMargin="36.0000" RightMargin="624.0000" TopMargin="64.0000" BottomMargin="108.0000" StretchWidthEnable="False" StretchHeightEnable="False" InnerActionSpeed="1.0000" CustomSizeEnabled="False" ctype="ProjectNodeObjectData">
                <Size X="240.0000" Y="428.0000" />
                <AnchorPoint />
                <Position X="36.0000" Y="108.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.0400" Y="0.1800" />
                <PreSize X="0.2667" Y="0.7133" />
                <FileData Type="Normal" Path="WinterBanner.csd" Plist="" />
              </AbstractNodeData>
              <AbstractNodeData Name="Goods" ActionTag="1145213735" Tag="8" IconVisible="False" LeftMargin="292.0000" RightMargin="36.0000" TopMargin="64.0000" BottomMargin="108.0000" Scale9Enable="True" LeftEage="24" RightEage="24" TopEage="26" BottomEage="24" Scale9OriginX="24" Scale9OriginY="26" Scale9Width="16" Scale9Height="14" ctype="ImageViewObjectData">
                <Size X="572.0000" Y="428.0000" />
                <Children>
                  <AbstractNodeData Name="Content" ActionTag="1821770746" Tag="9" IconVisible="False" LeftMargin="16.0000" RightMargin="16.0000" TopMargin="16.0000" BottomMargin="16.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                    <Size X="540.0000" Y="396.0000" />
                    <Children>
                      <AbstractNodeData Name="Cell1" ActionTag="1876662374" Tag="10" IconVisible="False" RightMargin="368.0000" BottomMargin="204.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                        <Size X="172.0000" Y="192.0000" />
                        <Children>
                          <AbstractNodeData Name="Card" ActionTag="-857215590" Tag="11" IconVisible="False" Scale9Width="172" Scale9Height="192" ctype="ImageViewObjectData">
                            <Size X="172.0000" Y="192.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="96.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5000" />
                            <PreSize X="1.0000" Y="1.0000" />
                            <FileData Type="Normal" Path="sprites/card.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Icon" ActionTag="-1993069193" Tag="12" IconVisible="False" LeftMargin="36.0000" RightMargin="36.0000" TopMargin="41.0000" BottomMargin="51.0000" Scale9Width="100" Scale9Height="100" ctype="ImageViewObjectData">
                            <Size X="100.0000" Y="100.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="101.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5260" />
                            <PreSize X="0.5814" Y="0.5208" />
                            <FileData Type="Normal" Path="sprites/item_snowflake.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Name" ActionTag="1110037042" Tag="13" IconVisible="False" LeftMargin="6.0000" RightMargin="6.0000" TopMargin="5.0000" BottomMargin="157.0000" IsCustomSize="True" FontSize="20" LabelText="Snow Star" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="160.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="172.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="53" G="60" B="103" />
                            <PrePosition X="0.5000" Y="0.8958" />
                            <PreSize X="0.9302" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Tag" ActionTag="-2032626919" Tag="14" IconVisible="False" LeftMargin="24.0000" RightMargin="24.0000" TopMargin="146.0000" BottomMargin="12.0000" Scale9Enable="True" LeftEage="18" RightEage="18" Scale9OriginX="18" Scale9Width="8" Scale9Height="34" ctype="ImageViewObjectData">
                            <Size X="124.0000" Y="34.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.1510" />
                            <PreSize X="0.7209" Y="0.1771" />
                            <FileData Type="Normal" Path="sprites/price_tag.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Coin" ActionTag="406933695" Tag="15" IconVisible="False" LeftMargin="28.0000" RightMargin="118.0000" TopMargin="150.0000" BottomMargin="16.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                            <Size X="26.0000" Y="26.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="41.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.2384" Y="0.1510" />
                            <PreSize X="0.1512" Y="0.1354" />
                            <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Price" ActionTag="50858835" Tag="16" IconVisible="False" LeftMargin="54.0000" RightMargin="34.0000" TopMargin="148.0000" BottomMargin="14.0000" IsCustomSize="True" FontSize="20" LabelText="120" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="84.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="96.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="217" G="243" B="255" />
                            <PrePosition X="0.5581" Y="0.1510" />
                            <PreSize X="0.4884" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                        </Children>
                        <AnchorPoint />
                        <Position Y="204.0000" />
                        <Scale ScaleX="1.0000" ScaleY="1.0000" />
                        <CColor A="255" R="255" G="255" B="255" />
                        <PrePosition Y="0.5152" />
                        <PreSize X="0.3185" Y="0.4848" />
                        <SingleColor A="255" R="150" G="200" B="255" />
                        <FirstColor A="255" R="150" G="200" B="255" />
                        <EndColor A="255" R="255" G="255" B="255" />
                        <ColorVector ScaleY="1.0000" />
                      </AbstractNodeData>
                      <AbstractNodeData Name="Cell2" ActionTag="-1057393718" Tag="17" IconVisible="False" LeftMargin="184.0000" RightMargin="184.0000" BottomMargin="204.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                        <Size X="172.0000" Y="192.0000" />
                        <Children>
                          <AbstractNodeData Name="Card" ActionTag="861694439" Tag="18" IconVisible="False" Scale9Width="172" Scale9Height="192" ctype="ImageViewObjectData">
                            <Size X="172.0000" Y="192.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="96.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5000" />
                            <PreSize X="1.0000" Y="1.0000" />
                            <FileData Type="Normal" Path="sprites/card.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Icon" ActionTag="1760723617" Tag="19" IconVisible="False" LeftMargin="36.0000" RightMargin="36.0000" TopMargin="41.0000" BottomMargin="51.0000" Scale9Width="100" Scale9Height="100" ctype="ImageViewObjectData">
                            <Size X="100.0000" Y="100.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="101.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5260" />
                            <PreSize X="0.5814" Y="0.5208" />
                            <FileData Type="Normal" Path="sprites/item_bauble.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Name" ActionTag="756642241" Tag="20" IconVisible="False" LeftMargin="6.0000" RightMargin="6.0000" TopMargin="5.0000" BottomMargin="157.0000" IsCustomSize="True" FontSize="20" LabelText="Bauble" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="160.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="172.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="53" G="60" B="103" />
                            <PrePosition X="0.5000" Y="0.8958" />
                            <PreSize X="0.9302" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Tag" ActionTag="-2091008060" Tag="21" IconVisible="False" LeftMargin="24.0000" RightMargin="24.0000" TopMargin="146.0000" BottomMargin="12.0000" Scale9Enable="True" LeftEage="18" RightEage="18" Scale9OriginX="18" Scale9Width="8" Scale9Height="34" ctype="ImageViewObjectData">
                            <Size X="124.0000" Y="34.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.1510" />
                            <PreSize X="0.7209" Y="0.1771" />
                            <FileData Type="Normal" Path="sprites/price_tag.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Coin" ActionTag="-540120333" Tag="22" IconVisible="False" LeftMargin="28.0000" RightMargin="118.0000" TopMargin="150.0000" BottomMargin="16.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                            <Size X="26.0000" Y="26.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="41.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.2384" Y="0.1510" />
                            <PreSize X="0.1512" Y="0.1354" />
                            <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Price" ActionTag="-288359453" Tag="23" IconVisible="False" LeftMargin="54.0000" RightMargin="34.0000" TopMargin="148.0000" BottomMargin="14.0000" IsCustomSize="True" FontSize="20" LabelText="250" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="84.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="96.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="217" G="243" B="255" />
                            <PrePosition X="0.5581" Y="0.1510" />
                            <PreSize X="0.4884" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                        </Children>
                        <AnchorPoint />
                        <Position X="184.0000" Y="204.0000" />
                        <Scale ScaleX="1.0000" ScaleY="1.0000" />
                        <CColor A="255" R="255" G="255" B="255" />
                        <PrePosition X="0.3407" Y="0.5152" />
                        <PreSize X="0.3185" Y="0.4848" />
                        <SingleColor A="255" R="150" G="200" B="255" />
                        <FirstColor A="255" R="150" G="200" B="255" />
                        <EndColor A="255" R="255" G="255" B="255" />
                        <ColorVector ScaleY="1.0000" />
                      </AbstractNodeData>
                      <AbstractNodeData Name="Cell3" ActionTag="33006522" Tag="24" IconVisible="False" LeftMargin="368.0000" BottomMargin="204.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                        <Size X="172.0000" Y="192.0000" />
                        <Children>
                          <AbstractNodeData Name="Card" ActionTag="37526447" Tag="25" IconVisible="False" Scale9Width="172" Scale9Height="192" ctype="ImageViewObjectData">
                            <Size X="172.0000" Y="192.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="96.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5000" />
                            <PreSize X="1.0000" Y="1.0000" />
                            <FileData Type="Normal" Path="sprites/card.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Icon" ActionTag="-1823726877" Tag="26" IconVisible="False" LeftMargin="36.0000" RightMargin="36.0000" TopMargin="41.0000" BottomMargin="51.0000" Scale9Width="100" Scale9Height="100" ctype="ImageViewObjectData">
                            <Size X="100.0000" Y="100.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="101.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5260" />
                            <PreSize X="0.5814" Y="0.5208" />
                            <FileData Type="Normal" Path="sprites/item_potion.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Name" ActionTag="-204604491" Tag="27" IconVisible="False" LeftMargin="6.0000" RightMargin="6.0000" TopMargin="5.0000" BottomMargin="157.0000" IsCustomSize="True" FontSize="20" LabelText="Frost Tonic" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="160.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="172.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="53" G="60" B="103" />
                            <PrePosition X="0.5000" Y="0.8958" />
                            <PreSize X="0.9302" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Tag" ActionTag="-1233728508" Tag="28" IconVisible="False" LeftMargin="24.0000" RightMargin="24.0000" TopMargin="146.0000" BottomMargin="12.0000" Scale9Enable="True" LeftEage="18" RightEage="18" Scale9OriginX="18" Scale9Width="8" Scale9Height="34" ctype="ImageViewObjectData">
                            <Size X="124.0000" Y="34.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.1510" />
                            <PreSize X="0.7209" Y="0.1771" />
                            <FileData Type="Normal" Path="sprites/price_tag.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Coin" ActionTag="-735803989" Tag="29" IconVisible="False" LeftMargin="28.0000" RightMargin="118.0000" TopMargin="150.0000" BottomMargin="16.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                            <Size X="26.0000" Y="26.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="41.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.2384" Y="0.1510" />
                            <PreSize X="0.1512" Y="0.1354" />
                            <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Price" ActionTag="-1737133008" Tag="30" IconVisible="False" LeftMargin="54.0000" RightMargin="34.0000" TopMargin="148.0000" BottomMargin="14.0000" IsCustomSize="True" FontSize="20" LabelText="80" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="84.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="96.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="217" G="243" B="255" />
                            <PrePosition X="0.5581" Y="0.1510" />
                            <PreSize X="0.4884" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                        </Children>
                        <AnchorPoint />
                        <Position X="368.0000" Y="204.0000" />
                        <Scale ScaleX="1.0000" ScaleY="1.0000" />
                        <CColor A="255" R="255" G="255" B="255" />
                        <PrePosition X="0.6815" Y="0.5152" />
                        <PreSize X="0.3185" Y="0.4848" />
                        <SingleColor A="255" R="150" G="200" B="255" />
                        <FirstColor A="255" R="150" G="200" B="255" />
                        <EndColor A="255" R="255" G="255" B="255" />
                        <ColorVector ScaleY="1.0000" />
                      </AbstractNodeData>
                      <AbstractNodeData Name="Cell4" ActionTag="1760498438" Tag="31" IconVisible="False" RightMargin="368.0000" TopMargin="204.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                        <Size X="172.0000" Y="192.0000" />
                        <Children>
                          <AbstractNodeData Name="Card" ActionTag="-389572502" Tag="32" IconVisible="False" Scale9Width="172" Scale9Height="192" ctype="ImageViewObjectData">
                            <Size X="172.0000" Y="192.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="96.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5000" />
                            <PreSize X="1.0000" Y="1.0000" />
                            <FileData Type="Normal" Path="sprites/card.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Icon" ActionTag="1196520663" Tag="33" IconVisible="False" LeftMargin="36.0000" RightMargin="36.0000" TopMargin="41.0000" BottomMargin="51.0000" Scale9Width="100" Scale9Height="100" ctype="ImageViewObjectData">
                            <Size X="100.0000" Y="100.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="101.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5260" />
                            <PreSize X="0.5814" Y="0.5208" />
                            <FileData Type="Normal" Path="sprites/item_gem.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Name" ActionTag="-2080382570" Tag="34" IconVisible="False" LeftMargin="6.0000" RightMargin="6.0000" TopMargin="5.0000" BottomMargin="157.0000" IsCustomSize="True" FontSize="20" LabelText="Sapphire" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="160.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="172.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="53" G="60" B="103" />
                            <PrePosition X="0.5000" Y="0.8958" />
                            <PreSize X="0.9302" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Tag" ActionTag="710609923" Tag="35" IconVisible="False" LeftMargin="24.0000" RightMargin="24.0000" TopMargin="146.0000" BottomMargin="12.0000" Scale9Enable="True" LeftEage="18" RightEage="18" Scale9OriginX="18" Scale9Width="8" Scale9Height="34" ctype="ImageViewObjectData">
                            <Size X="124.0000" Y="34.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.1510" />
                            <PreSize X="0.7209" Y="0.1771" />
                            <FileData Type="Normal" Path="sprites/price_tag.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Coin" ActionTag="-1605820979" Tag="36" IconVisible="False" LeftMargin="28.0000" RightMargin="118.0000" TopMargin="150.0000" BottomMargin="16.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                            <Size X="26.0000" Y="26.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="41.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.2384" Y="0.1510" />
                            <PreSize X="0.1512" Y="0.1354" />
                            <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Price" ActionTag="-1690776496" Tag="37" IconVisible="False" LeftMargin="54.0000" RightMargin="34.0000" TopMargin="148.0000" BottomMargin="14.0000" IsCustomSize="True" FontSize="20" LabelText="400" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="84.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="96.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="217" G="243" B="255" />
                            <PrePosition X="0.5581" Y="0.1510" />
                            <PreSize X="0.4884" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                        </Children>
                        <AnchorPoint />
                        <Position />
                        <Scale ScaleX="1.0000" ScaleY="1.0000" />
                        <CColor A="255" R="255" G="255" B="255" />
                        <PrePosition />
                        <PreSize X="0.3185" Y="0.4848" />
                        <SingleColor A="255" R="150" G="200" B="255" />
                        <FirstColor A="255" R="150" G="200" B="255" />
                        <EndColor A="255" R="255" G="255" B="255" />
                        <ColorVector ScaleY="1.0000" />
                      </AbstractNodeData>
                      <AbstractNodeData Name="Cell5" ActionTag="219302019" Tag="38" IconVisible="False" LeftMargin="184.0000" RightMargin="184.0000" TopMargin="204.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                        <Size X="172.0000" Y="192.0000" />
                        <Children>
                          <AbstractNodeData Name="Card" ActionTag="1840931798" Tag="39" IconVisible="False" Scale9Width="172" Scale9Height="192" ctype="ImageViewObjectData">
                            <Size X="172.0000" Y="192.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="96.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5000" />
                            <PreSize X="1.0000" Y="1.0000" />
                            <FileData Type="Normal" Path="sprites/card.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Icon" ActionTag="1044061634" Tag="40" IconVisible="False" LeftMargin="36.0000" RightMargin="36.0000" TopMargin="41.0000" BottomMargin="51.0000" Scale9Width="100" Scale9Height="100" ctype="ImageViewObjectData">
                            <Size X="100.0000" Y="100.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="101.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5260" />
                            <PreSize X="0.5814" Y="0.5208" />
                            <FileData Type="Normal" Path="sprites/item_gift.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Name" ActionTag="879746318" Tag="41" IconVisible="False" LeftMargin="6.0000" RightMargin="6.0000" TopMargin="5.0000" BottomMargin="157.0000" IsCustomSize="True" FontSize="20" LabelText="Holiday Gift" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="160.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="172.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="53" G="60" B="103" />
                            <PrePosition X="0.5000" Y="0.8958" />
                            <PreSize X="0.9302" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Tag" ActionTag="2111476340" Tag="42" IconVisible="False" LeftMargin="24.0000" RightMargin="24.0000" TopMargin="146.0000" BottomMargin="12.0000" Scale9Enable="True" LeftEage="18" RightEage="18" Scale9OriginX="18" Scale9Width="8" Scale9Height="34" ctype="ImageViewObjectData">
                            <Size X="124.0000" Y="34.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.1510" />
                            <PreSize X="0.7209" Y="0.1771" />
                            <FileData Type="Normal" Path="sprites/price_tag.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Coin" ActionTag="607638720" Tag="43" IconVisible="False" LeftMargin="28.0000" RightMargin="118.0000" TopMargin="150.0000" BottomMargin="16.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                            <Size X="26.0000" Y="26.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="41.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.2384" Y="0.1510" />
                            <PreSize X="0.1512" Y="0.1354" />
                            <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Price" ActionTag="1688157738" Tag="44" IconVisible="False" LeftMargin="54.0000" RightMargin="34.0000" TopMargin="148.0000" BottomMargin="14.0000" IsCustomSize="True" FontSize="20" LabelText="650" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="84.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="96.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="217" G="243" B="255" />
                            <PrePosition X="0.5581" Y="0.1510" />
                            <PreSize X="0.4884" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                        </Children>
                        <AnchorPoint />
                        <Position X="184.0000" />
                        <Scale ScaleX="1.0000" ScaleY="1.0000" />
                        <CColor A="255" R="255" G="255" B="255" />
                        <PrePosition X="0.3407" />
                        <PreSize X="0.3185" Y="0.4848" />
                        <SingleColor A="255" R="150" G="200" B="255" />
                        <FirstColor A="255" R="150" G="200" B="255" />
                        <EndColor A="255" R="255" G="255" B="255" />
                        <ColorVector ScaleY="1.0000" />
                      </AbstractNodeData>
                      <AbstractNodeData Name="Cell6" ActionTag="-1738251808" Tag="45" IconVisible="False" LeftMargin="368.0000" TopMargin="204.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                        <Size X="172.0000" Y="192.0000" />
                        <Children>
                          <AbstractNodeData Name="Card" ActionTag="1610205199" Tag="46" IconVisible="False" Scale9Width="172" Scale9Height="192" ctype="ImageViewObjectData">
                            <Size X="172.0000" Y="192.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="96.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5000" />
                            <PreSize X="1.0000" Y="1.0000" />
                            <FileData Type="Normal" Path="sprites/card.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Icon" ActionTag="-1048215381" Tag="47" IconVisible="False" LeftMargin="36.0000" RightMargin="36.0000" TopMargin="41.0000" BottomMargin="51.0000" Scale9Width="100" Scale9Height="100" ctype="ImageViewObjectData">
                            <Size X="100.0000" Y="100.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="101.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.5260" />
                            <PreSize X="0.5814" Y="0.5208" />
                            <FileData Type="Normal" Path="sprites/item_chest.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Name" ActionTag="57059851" Tag="48" IconVisible="False" LeftMargin="6.0000" RightMargin="6.0000" TopMargin="5.0000" BottomMargin="157.0000" IsCustomSize="True" FontSize="20" LabelText="Ice Chest" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="160.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="172.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="53" G="60" B="103" />
                            <PrePosition X="0.5000" Y="0.8958" />
                            <PreSize X="0.9302" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Tag" ActionTag="1426747368" Tag="49" IconVisible="False" LeftMargin="24.0000" RightMargin="24.0000" TopMargin="146.0000" BottomMargin="12.0000" Scale9Enable="True" LeftEage="18" RightEage="18" Scale9OriginX="18" Scale9Width="8" Scale9Height="34" ctype="ImageViewObjectData">
                            <Size X="124.0000" Y="34.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="86.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.5000" Y="0.1510" />
                            <PreSize X="0.7209" Y="0.1771" />
                            <FileData Type="Normal" Path="sprites/price_tag.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Coin" ActionTag="769742785" Tag="50" IconVisible="False" LeftMargin="28.0000" RightMargin="118.0000" TopMargin="150.0000" BottomMargin="16.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                            <Size X="26.0000" Y="26.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="41.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="255" G="255" B="255" />
                            <PrePosition X="0.2384" Y="0.1510" />
                            <PreSize X="0.1512" Y="0.1354" />
                            <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                          </AbstractNodeData>
                          <AbstractNodeData Name="Price" ActionTag="-600753115" Tag="51" IconVisible="False" LeftMargin="54.0000" RightMargin="34.0000" TopMargin="148.0000" BottomMargin="14.0000" IsCustomSize="True" FontSize="20" LabelText="1,200" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                            <Size X="84.0000" Y="30.0000" />
                            <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                            <Position X="96.0000" Y="29.0000" />
                            <Scale ScaleX="1.0000" ScaleY="1.0000" />
                            <CColor A="255" R="217" G="243" B="255" />
                            <PrePosition X="0.5581" Y="0.1510" />
                            <PreSize X="0.4884" Y="0.1562" />
                            <OutlineColor A="255" R="255" G="0" B="0" />
                            <ShadowColor A="102" R="0" G="0" B="0" />
                          </AbstractNodeData>
                        </Children>
                        <AnchorPoint />
                        <Position X="368.0000" />
                        <Scale ScaleX="1.0000" ScaleY="1.0000" />
                        <CColor A="255" R="255" G="255" B="255" />
                        <PrePosition X="0.6815" />
                        <PreSize X="0.3185" Y="0.4848" />
                        <SingleColor A="255" R="150" G="200" B="255" />
                        <FirstColor A="255" R="150" G="200" B="255" />
                        <EndColor A="255" R="255" G="255" B="255" />
                        <ColorVector ScaleY="1.0000" />
                      </AbstractNodeData>
                    </Children>
                    <AnchorPoint />
                    <Position X="16.0000" Y="16.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="255" G="255" B="255" />
                    <PrePosition X="0.0280" Y="0.0374" />
                    <PreSize X="0.9441" Y="0.9252" />
                    <SingleColor A="255" R="150" G="200" B="255" />
                    <FirstColor A="255" R="150" G="200" B="255" />
                    <EndColor A="255" R="255" G="255" B="255" />
                    <ColorVector ScaleY="1.0000" />
                  </AbstractNodeData>
                </Children>
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="578.0000" Y="322.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.6422" Y="0.5367" />
                <PreSize X="0.6356" Y="0.7133" />
                <FileData Type="Normal" Path="sprites/well.png" Plist="" />
              </AbstractNodeData>
              <AbstractNodeData Name="Wallet" ActionTag="-626162638" Tag="52" IconVisible="False" LeftMargin="48.0000" RightMargin="624.0000" TopMargin="515.0000" BottomMargin="41.0000" Scale9Enable="True" LeftEage="24" RightEage="24" Scale9OriginX="24" Scale9Width="8" Scale9Height="44" ctype="ImageViewObjectData">
                <Size X="228.0000" Y="44.0000" />
                <Children>
                  <AbstractNodeData Name="Coin" ActionTag="759594822" Tag="53" IconVisible="False" LeftMargin="-12.0000" RightMargin="188.0000" TopMargin="-4.0000" BottomMargin="-4.0000" Scale9Width="52" Scale9Height="52" ctype="ImageViewObjectData">
                    <Size X="52.0000" Y="52.0000" />
                    <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                    <Position X="14.0000" Y="22.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="255" G="255" B="255" />
                    <PrePosition X="0.0614" Y="0.5000" />
                    <PreSize X="0.2281" Y="1.1818" />
                    <FileData Type="Normal" Path="sprites/coin.png" Plist="" />
                  </AbstractNodeData>
                  <AbstractNodeData Name="Amount" ActionTag="2117974238" Tag="54" IconVisible="False" LeftMargin="46.0000" RightMargin="18.0000" TopMargin="2.0000" BottomMargin="2.0000" IsCustomSize="True" FontSize="26" LabelText="12,480" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                    <Size X="164.0000" Y="40.0000" />
                    <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                    <Position X="128.0000" Y="22.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="217" G="243" B="255" />
                    <PrePosition X="0.5614" Y="0.5000" />
                    <PreSize X="0.7193" Y="0.9091" />
                    <OutlineColor A="255" R="255" G="0" B="0" />
                    <ShadowColor A="102" R="0" G="0" B="0" />
                  </AbstractNodeData>
                </Children>
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="162.0000" Y="63.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.1800" Y="0.1050" />
                <PreSize X="0.2533" Y="0.0733" />
                <FileData Type="Normal" Path="sprites/wallet.png" Plist="" />
              </AbstractNodeData>
              <AbstractNodeData Name="RestockButton" ActionTag="978933428" CallBackType="Click" CallBackName="onRestock" Tag="55" IconVisible="False" LeftMargin="428.0000" RightMargin="272.0000" TopMargin="504.0000" BottomMargin="30.0000" TouchEnable="True" FontSize="14" Scale9Enable="True" LeftEage="30" RightEage="26" Scale9OriginX="30" Scale9Width="16" Scale9Height="66" ShadowOffsetX="2.0000" ShadowOffsetY="-2.0000" ctype="ButtonObjectData">
                <Size X="200.0000" Y="66.0000" />
                <Children>
                  <AbstractNodeData Name="Label" ActionTag="-1576881931" Tag="56" IconVisible="False" LeftMargin="10.0000" RightMargin="10.0000" TopMargin="6.0000" BottomMargin="12.0000" IsCustomSize="True" FontSize="28" LabelText="Restock" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" OutlineSize="2" OutlineEnabled="True" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                    <Size X="180.0000" Y="48.0000" />
                    <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                    <Position X="100.0000" Y="36.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="255" G="255" B="255" />
                    <PrePosition X="0.5000" Y="0.5455" />
                    <PreSize X="0.9000" Y="0.7273" />
                    <OutlineColor A="255" R="75" G="67" B="108" />
                    <ShadowColor A="102" R="0" G="0" B="0" />
                  </AbstractNodeData>
                  <AbstractNodeData Name="RedDot" ActionTag="-1462611942" Tag="57" IconVisible="False" LeftMargin="180.0000" RightMargin="-4.0000" TopMargin="-6.0000" BottomMargin="48.0000" Scale9Width="24" Scale9Height="24" ctype="ImageViewObjectData">
                    <Size X="24.0000" Y="24.0000" />
                    <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                    <Position X="192.0000" Y="60.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="255" G="255" B="255" />
                    <PrePosition X="0.9600" Y="0.9091" />
                    <PreSize X="0.1200" Y="0.3636" />
                    <FileData Type="Normal" Path="sprites/red_dot.png" Plist="" />
                  </AbstractNodeData>
                </Children>
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="528.0000" Y="63.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.5867" Y="0.1050" />
                <PreSize X="0.2222" Y="0.1100" />
                <TextColor A="255" R="65" G="65" B="70" />
                <DisabledFileData Type="Normal" Path="sprites/restock_disabled.png" Plist="" />
                <PressedFileData Type="Normal" Path="sprites/restock_pressed.png" Plist="" />
                <NormalFileData Type="Normal" Path="sprites/restock_normal.png" Plist="" />
                <OutlineColor A="255" R="255" G="0" B="0" />
                <ShadowColor A="255" R="110" G="110" B="110" />
              </AbstractNodeData>
              <AbstractNodeData Name="BuyButton" ActionTag="1913726097" CallBackType="Click" CallBackName="onBuy" Tag="58" IconVisible="False" LeftMargin="644.0000" RightMargin="36.0000" TopMargin="504.0000" BottomMargin="30.0000" TouchEnable="True" FontSize="14" Scale9Enable="True" LeftEage="30" RightEage="26" Scale9OriginX="30" Scale9Width="16" Scale9Height="66" ShadowOffsetX="2.0000" ShadowOffsetY="-2.0000" ctype="ButtonObjectData">
                <Size X="220.0000" Y="66.0000" />
                <Children>
                  <AbstractNodeData Name="Label" ActionTag="1114435984" Tag="59" IconVisible="False" LeftMargin="10.0000" RightMargin="10.0000" TopMargin="6.0000" BottomMargin="12.0000" IsCustomSize="True" FontSize="28" LabelText="Buy" HorizontalAlignmentType="HT_Center" VerticalAlignmentType="VT_Center" OutlineSize="2" OutlineEnabled="True" ShadowOffsetX="0.0000" ShadowOffsetY="-3.0000" ctype="TextObjectData">
                    <Size X="200.0000" Y="48.0000" />
                    <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                    <Position X="110.0000" Y="36.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="255" G="255" B="255" />
                    <PrePosition X="0.5000" Y="0.5455" />
                    <PreSize X="0.9091" Y="0.7273" />
                    <OutlineColor A="255" R="36" G="81" B="120" />
                    <ShadowColor A="102" R="0" G="0" B="0" />
                  </AbstractNodeData>
                </Children>
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="754.0000" Y="63.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.8378" Y="0.1050" />
                <PreSize X="0.2444" Y="0.1100" />
                <TextColor A="255" R="65" G="65" B="70" />
                <DisabledFileData Type="Normal" Path="sprites/buy_disabled.png" Plist="" />
                <PressedFileData Type="Normal" Path="sprites/buy_pressed.png" Plist="" />
                <NormalFileData Type="Normal" Path="sprites/buy_normal.png" Plist="" />
                <OutlineColor A="255" R="255" G="0" B="0" />
                <ShadowColor A="255" R="110" G="110" B="110" />
              </AbstractNodeData>
              <AbstractNodeData Name="Close" ActionTag="-1664045360" CallBackType="Click" CallBackName="onClose" Tag="60" IconVisible="False" LeftMargin="850.0000" RightMargin="-18.0000" TopMargin="-18.0000" BottomMargin="550.0000" TouchEnable="True" FontSize="14" Scale9Width="68" Scale9Height="68" ShadowOffsetX="2.0000" ShadowOffsetY="-2.0000" ctype="ButtonObjectData">
                <Size X="68.0000" Y="68.0000" />
                <Children>
                  <AbstractNodeData Name="RedDot" ActionTag="-227482315" Tag="61" IconVisible="False" LeftMargin="50.0000" RightMargin="-6.0000" TopMargin="-4.0000" BottomMargin="48.0000" Scale9Width="24" Scale9Height="24" ctype="ImageViewObjectData">
                    <Size X="24.0000" Y="24.0000" />
                    <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                    <Position X="62.0000" Y="60.0000" />
                    <Scale ScaleX="1.0000" ScaleY="1.0000" />
                    <CColor A="255" R="255" G="255" B="255" />
                    <PrePosition X="0.9118" Y="0.8824" />
                    <PreSize X="0.3529" Y="0.3529" />
                    <FileData Type="Normal" Path="sprites/red_dot.png" Plist="" />
                  </AbstractNodeData>
                </Children>
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="884.0000" Y="584.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="0.9822" Y="0.9733" />
                <PreSize X="0.0756" Y="0.1133" />
                <TextColor A="255" R="65" G="65" B="70" />
                <DisabledFileData Type="Normal" Path="sprites/close.png" Plist="" />
                <PressedFileData Type="Normal" Path="sprites/close.png" Plist="" />
                <NormalFileData Type="Normal" Path="sprites/close.png" Plist="" />
                <OutlineColor A="255" R="255" G="0" B="0" />
                <ShadowColor A="255" R="110" G="110" B="110" />
              </AbstractNodeData>
              <AbstractNodeData Name="Snowman" ActionTag="-461923970" Tag="62" IconVisible="False" LeftMargin="-154.0000" RightMargin="858.0000" TopMargin="426.0000" BottomMargin="-22.0000" Scale9Width="196" Scale9Height="196" ctype="ImageViewObjectData">
                <Size X="196.0000" Y="196.0000" />
                <AnchorPoint ScaleX="0.5000" ScaleY="0.5000" />
                <Position X="-56.0000" Y="76.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="-0.0622" Y="0.1267" />
                <PreSize X="0.2178" Y="0.3267" />
                <FileData Type="Normal" Path="sprites/snowman.png" Plist="" />
              </AbstractNodeData>
              <AbstractNodeData Name="BadgeSlot" ActionTag="-1887023121" Tag="63" IconVisible="False" LeftMargin="-24.0000" RightMargin="820.0000" TopMargin="-18.0000" BottomMargin="514.0000" ClipAble="False" BackColorAlpha="102" ColorAngle="90.0000" ctype="PanelObjectData">
                <Size X="104.0000" Y="104.0000" />
                <AnchorPoint />
                <Position X="-24.0000" Y="514.0000" />
                <Scale ScaleX="1.0000" ScaleY="1.0000" />
                <CColor A="255" R="255" G="255" B="255" />
                <PrePosition X="-0.0267" Y="0.8567" />
                <PreSize X="0.1156" Y="0.1733" />
                <SingleColor A="255" R="150" G="200" B="255" />
                <FirstColor A="255" R="150" G="200" B="255" />
                <EndColor A="255" R="255" G="255" B="255" />
                <ColorVector ScaleY="1.0000" />
              </AbstractNodeData>
            </Children>
            <AnchorPoint />
            <Position X="190.0000" Y="32.0000" />
            <Scale ScaleX="1.0000" ScaleY="1.0000" />
            <CColor A="255" R="255" G="255" B="255" />
            <PrePosition X="0.1484" Y="0.0444" />
            <PreSize X="0.7031" Y="0.8333" />
            <SingleColor A="255" R="150" G="200" B="255" />
            <FirstColor A="255" R="150" G="200" B="255" />
            <EndColor A="255" R="255" G="255" B="255" />
            <ColorVector ScaleY="1.0000" />
          </AbstractNodeData>
        </Children>
      </ObjectData>
    </Content>
  </Content>
</GameFile>