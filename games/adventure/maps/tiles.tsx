<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="992" columns="32">
 <image source="../pictures/tiles.png" width="512" height="496"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="12"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="14"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="16"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="20"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="21"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="22"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="23"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="24"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="25"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="26"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="27"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="28"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="29"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="30"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="31"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="32"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="33"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="34"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="35"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="36"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="37"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="38"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="39"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="40"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="41"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="42"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="43"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="44"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="45"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="46"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="47"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="48"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="49"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="50"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="52"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="53"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="54"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="55"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="56"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="57"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="58"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="59"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="205"><animation><frame tileid="205" duration="360"/><frame tileid="206" duration="360"/><frame tileid="207" duration="360"/><frame tileid="206" duration="360"/></animation></tile>
 <tile id="208"><animation><frame tileid="208" duration="360"/><frame tileid="209" duration="360"/><frame tileid="210" duration="360"/><frame tileid="209" duration="360"/></animation></tile>
 <tile id="211"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="211" duration="360"/><frame tileid="212" duration="360"/><frame tileid="213" duration="360"/><frame tileid="212" duration="360"/></animation></tile>
 <tile id="214"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="214" duration="360"/><frame tileid="215" duration="360"/><frame tileid="216" duration="360"/><frame tileid="215" duration="360"/></animation></tile>
 <tile id="217"><animation><frame tileid="217" duration="360"/><frame tileid="218" duration="360"/><frame tileid="219" duration="360"/><frame tileid="218" duration="360"/></animation></tile>
 <tile id="220"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="220" duration="360"/><frame tileid="221" duration="360"/><frame tileid="222" duration="360"/><frame tileid="221" duration="360"/></animation></tile>
 <tile id="223"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="223" duration="360"/><frame tileid="224" duration="360"/><frame tileid="225" duration="360"/><frame tileid="224" duration="360"/></animation></tile>
 <tile id="226"><animation><frame tileid="226" duration="360"/><frame tileid="227" duration="360"/><frame tileid="228" duration="360"/><frame tileid="227" duration="360"/></animation></tile>
 <tile id="229"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="229" duration="360"/><frame tileid="230" duration="360"/><frame tileid="231" duration="360"/><frame tileid="230" duration="360"/></animation></tile>
 <tile id="232"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="232" duration="360"/><frame tileid="233" duration="360"/><frame tileid="234" duration="360"/><frame tileid="233" duration="360"/></animation></tile>
 <tile id="235"><animation><frame tileid="235" duration="360"/><frame tileid="236" duration="360"/><frame tileid="237" duration="360"/><frame tileid="236" duration="360"/></animation></tile>
 <tile id="238"><animation><frame tileid="238" duration="360"/><frame tileid="239" duration="360"/><frame tileid="240" duration="360"/><frame tileid="239" duration="360"/></animation></tile>
 <tile id="241"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="241" duration="360"/><frame tileid="242" duration="360"/><frame tileid="243" duration="360"/><frame tileid="242" duration="360"/></animation></tile>
 <tile id="244"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="244" duration="360"/><frame tileid="245" duration="360"/><frame tileid="246" duration="360"/><frame tileid="245" duration="360"/></animation></tile>
 <tile id="247"><animation><frame tileid="247" duration="360"/><frame tileid="248" duration="360"/><frame tileid="249" duration="360"/><frame tileid="248" duration="360"/></animation></tile>
 <tile id="250"><animation><frame tileid="250" duration="360"/><frame tileid="251" duration="360"/><frame tileid="252" duration="360"/><frame tileid="251" duration="360"/></animation></tile>
 <tile id="253"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="253" duration="360"/><frame tileid="254" duration="360"/><frame tileid="255" duration="360"/><frame tileid="254" duration="360"/></animation></tile>
 <tile id="256"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="256" duration="360"/><frame tileid="257" duration="360"/><frame tileid="258" duration="360"/><frame tileid="257" duration="360"/></animation></tile>
 <tile id="259"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="260"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="261"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="261" duration="360"/><frame tileid="262" duration="360"/><frame tileid="263" duration="360"/><frame tileid="262" duration="360"/></animation></tile>
 <tile id="264"><animation><frame tileid="264" duration="360"/><frame tileid="265" duration="360"/><frame tileid="266" duration="360"/><frame tileid="265" duration="360"/></animation></tile>
 <tile id="267"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="268"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="268" duration="360"/><frame tileid="269" duration="360"/><frame tileid="270" duration="360"/><frame tileid="269" duration="360"/></animation></tile>
 <tile id="271"><animation><frame tileid="271" duration="360"/><frame tileid="272" duration="360"/><frame tileid="273" duration="360"/><frame tileid="272" duration="360"/></animation></tile>
 <tile id="274"><animation><frame tileid="274" duration="360"/><frame tileid="275" duration="360"/><frame tileid="276" duration="360"/><frame tileid="275" duration="360"/></animation></tile>
 <tile id="277"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="277" duration="360"/><frame tileid="278" duration="360"/><frame tileid="279" duration="360"/><frame tileid="278" duration="360"/></animation></tile>
 <tile id="280"><animation><frame tileid="280" duration="360"/><frame tileid="212" duration="360"/><frame tileid="213" duration="360"/><frame tileid="212" duration="360"/></animation></tile>
 <tile id="281"><animation><frame tileid="281" duration="360"/><frame tileid="282" duration="360"/><frame tileid="283" duration="360"/><frame tileid="282" duration="360"/></animation></tile>
 <tile id="284"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="284" duration="360"/><frame tileid="285" duration="360"/><frame tileid="286" duration="360"/><frame tileid="285" duration="360"/></animation></tile>
 <tile id="287"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="287" duration="360"/><frame tileid="288" duration="360"/><frame tileid="289" duration="360"/><frame tileid="288" duration="360"/></animation></tile>
 <tile id="290"><animation><frame tileid="290" duration="360"/><frame tileid="221" duration="360"/><frame tileid="222" duration="360"/><frame tileid="221" duration="360"/></animation></tile>
 <tile id="291"><animation><frame tileid="291" duration="360"/><frame tileid="230" duration="360"/><frame tileid="231" duration="360"/><frame tileid="230" duration="360"/></animation></tile>
 <tile id="293"><animation><frame tileid="293" duration="360"/><frame tileid="233" duration="360"/><frame tileid="234" duration="360"/><frame tileid="233" duration="360"/></animation></tile>
 <tile id="323"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="324"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="325"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="326"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="327"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="328"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="329"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="330"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="331"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="332"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="333"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="334"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="335"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="340"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="341"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="342"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="343"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="346"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="347"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="355"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="356"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="357"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="361"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="362"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="365"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="368"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="370"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="372"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="373"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="376"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="377"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="382"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="386"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="388"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="391"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="394"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="395"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="396"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="397"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="398"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="403"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="405"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="406"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="407"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="408"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="409"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="410"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="411"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="412"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="413"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="414"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="415"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="416"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="417"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="418"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="419"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="430"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="431"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="432"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="433"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="434"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="435"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="436"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="437"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="438"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="439"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="440"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="441"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="442"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="443"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="444"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="469"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="471"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="472"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="474"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="475"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="504"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="504" duration="360"/><frame tileid="505" duration="360"/><frame tileid="506" duration="360"/><frame tileid="505" duration="360"/></animation></tile>
 <tile id="507"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="507" duration="360"/><frame tileid="508" duration="360"/><frame tileid="509" duration="360"/><frame tileid="508" duration="360"/></animation></tile>
 <tile id="512"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="512" duration="360"/><frame tileid="513" duration="360"/><frame tileid="514" duration="360"/><frame tileid="513" duration="360"/></animation></tile>
 <tile id="515"><animation><frame tileid="515" duration="360"/><frame tileid="516" duration="360"/><frame tileid="517" duration="360"/><frame tileid="516" duration="360"/></animation></tile>
 <tile id="518"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="518" duration="360"/><frame tileid="519" duration="360"/><frame tileid="520" duration="360"/><frame tileid="519" duration="360"/></animation></tile>
 <tile id="521"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="521" duration="360"/><frame tileid="522" duration="360"/><frame tileid="523" duration="360"/><frame tileid="522" duration="360"/></animation></tile>
 <tile id="524"><animation><frame tileid="524" duration="360"/><frame tileid="525" duration="360"/><frame tileid="526" duration="360"/><frame tileid="525" duration="360"/></animation></tile>
 <tile id="527"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="527" duration="360"/><frame tileid="528" duration="360"/><frame tileid="529" duration="360"/><frame tileid="528" duration="360"/></animation></tile>
 <tile id="531"><animation><frame tileid="531" duration="360"/><frame tileid="532" duration="360"/><frame tileid="533" duration="360"/><frame tileid="532" duration="360"/></animation></tile>
 <tile id="534"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="535"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="535" duration="360"/><frame tileid="536" duration="360"/><frame tileid="537" duration="360"/><frame tileid="536" duration="360"/></animation></tile>
 <tile id="539"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="539" duration="360"/><frame tileid="540" duration="360"/><frame tileid="541" duration="360"/><frame tileid="540" duration="360"/></animation></tile>
 <tile id="542"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="542" duration="360"/><frame tileid="543" duration="360"/><frame tileid="544" duration="360"/><frame tileid="543" duration="360"/></animation></tile>
 <tile id="545"><animation><frame tileid="545" duration="360"/><frame tileid="546" duration="360"/><frame tileid="547" duration="360"/><frame tileid="546" duration="360"/></animation></tile>
 <tile id="548"><animation><frame tileid="548" duration="360"/><frame tileid="505" duration="360"/><frame tileid="506" duration="360"/><frame tileid="505" duration="360"/></animation></tile>
 <tile id="549"><animation><frame tileid="549" duration="360"/><frame tileid="508" duration="360"/><frame tileid="509" duration="360"/><frame tileid="508" duration="360"/></animation></tile>
 <tile id="550"><animation><frame tileid="550" duration="360"/><frame tileid="551" duration="360"/><frame tileid="552" duration="360"/><frame tileid="551" duration="360"/></animation></tile>
 <tile id="553"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="553" duration="360"/><frame tileid="554" duration="360"/><frame tileid="555" duration="360"/><frame tileid="554" duration="360"/></animation></tile>
 <tile id="556"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="556" duration="360"/><frame tileid="557" duration="360"/><frame tileid="558" duration="360"/><frame tileid="557" duration="360"/></animation></tile>
 <tile id="560"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="561"><animation><frame tileid="561" duration="360"/><frame tileid="562" duration="360"/><frame tileid="563" duration="360"/><frame tileid="562" duration="360"/></animation></tile>
 <tile id="565"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="566"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="567"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="568"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="569"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="570"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="574"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="575"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="577"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="595"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="597"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="599"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="601"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="603"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="605"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="606"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="609"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="613"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="615"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="616"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="618"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="620"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="626"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="628"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="630"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="631"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="634"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="636"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="640"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="641"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="643"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="646"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="647"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="648"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="649"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="651"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="657"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="658"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="660"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="661"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="662"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="664"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="667"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="668"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="669"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="670"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="671"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="672"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="673"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="674"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="675"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="676"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="677"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="678"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="679"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="684"><animation><frame tileid="684" duration="360"/><frame tileid="685" duration="360"/><frame tileid="686" duration="360"/><frame tileid="685" duration="360"/></animation></tile>
 <tile id="687"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="687" duration="360"/><frame tileid="688" duration="360"/><frame tileid="689" duration="360"/><frame tileid="688" duration="360"/></animation></tile>
 <tile id="690"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="690" duration="360"/><frame tileid="691" duration="360"/><frame tileid="692" duration="360"/><frame tileid="691" duration="360"/></animation></tile>
 <tile id="693"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="693" duration="360"/><frame tileid="694" duration="360"/><frame tileid="695" duration="360"/><frame tileid="694" duration="360"/></animation></tile>
 <tile id="696"><animation><frame tileid="696" duration="360"/><frame tileid="697" duration="360"/><frame tileid="698" duration="360"/><frame tileid="697" duration="360"/></animation></tile>
 <tile id="699"><animation><frame tileid="699" duration="360"/><frame tileid="700" duration="360"/><frame tileid="701" duration="360"/><frame tileid="700" duration="360"/></animation></tile>
 <tile id="702"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="702" duration="360"/><frame tileid="703" duration="360"/><frame tileid="704" duration="360"/><frame tileid="703" duration="360"/></animation></tile>
 <tile id="705"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="705" duration="360"/><frame tileid="706" duration="360"/><frame tileid="707" duration="360"/><frame tileid="706" duration="360"/></animation></tile>
 <tile id="708"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="708" duration="360"/><frame tileid="709" duration="360"/><frame tileid="710" duration="360"/><frame tileid="709" duration="360"/></animation></tile>
 <tile id="711"><animation><frame tileid="711" duration="360"/><frame tileid="712" duration="360"/><frame tileid="713" duration="360"/><frame tileid="712" duration="360"/></animation></tile>
 <tile id="717"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="719"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="720"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="722"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="723"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="724"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="725"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="779"><animation><frame tileid="779" duration="360"/><frame tileid="780" duration="360"/><frame tileid="781" duration="360"/><frame tileid="780" duration="360"/></animation></tile>
 <tile id="782"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="782" duration="360"/><frame tileid="783" duration="360"/><frame tileid="784" duration="360"/><frame tileid="783" duration="360"/></animation></tile>
 <tile id="785"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="785" duration="360"/><frame tileid="786" duration="360"/><frame tileid="787" duration="360"/><frame tileid="786" duration="360"/></animation></tile>
 <tile id="788"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="788" duration="360"/><frame tileid="789" duration="360"/><frame tileid="790" duration="360"/><frame tileid="789" duration="360"/></animation></tile>
 <tile id="793"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="793" duration="360"/><frame tileid="794" duration="360"/><frame tileid="795" duration="360"/><frame tileid="794" duration="360"/></animation></tile>
 <tile id="796"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="796" duration="360"/><frame tileid="797" duration="360"/><frame tileid="798" duration="360"/><frame tileid="797" duration="360"/></animation></tile>
 <tile id="801"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="801" duration="360"/><frame tileid="802" duration="360"/><frame tileid="803" duration="360"/><frame tileid="802" duration="360"/></animation></tile>
 <tile id="804"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="804" duration="360"/><frame tileid="805" duration="360"/><frame tileid="806" duration="360"/><frame tileid="805" duration="360"/></animation></tile>
 <tile id="807"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="807" duration="360"/><frame tileid="808" duration="360"/><frame tileid="809" duration="360"/><frame tileid="808" duration="360"/></animation></tile>
 <tile id="812"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="812" duration="360"/><frame tileid="813" duration="360"/><frame tileid="814" duration="360"/><frame tileid="813" duration="360"/></animation></tile>
 <tile id="815"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="815" duration="360"/><frame tileid="816" duration="360"/><frame tileid="817" duration="360"/><frame tileid="816" duration="360"/></animation></tile>
 <tile id="818"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="818" duration="360"/><frame tileid="819" duration="360"/><frame tileid="820" duration="360"/><frame tileid="819" duration="360"/></animation></tile>
 <tile id="821"><animation><frame tileid="821" duration="360"/><frame tileid="822" duration="360"/><frame tileid="823" duration="360"/><frame tileid="822" duration="360"/></animation></tile>
 <tile id="827"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="828"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="830"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="831"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="832"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="833"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="834"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="835"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="836"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="839"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="840"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="841"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="842"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="845"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="846"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="849"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="850"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="853"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="856"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="857"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="858"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="859"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="861"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="862"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="863"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="864"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="869"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="967"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="968"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
