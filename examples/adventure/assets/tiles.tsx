<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="1024" columns="32">
 <image source="tiles.png" width="512" height="512"/>
 <tile id="0">
  <properties><property name="minimap" type="color" value="#ff2c6c48"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff1b423e"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff286447"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff1a413e"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="minimap" type="color" value="#ff1f1830"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff1f1830"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff2e2943"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff413e58"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff413e58"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5e5f7c"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4d4b68"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff744e59"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5b5b79"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff565674"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff734d58"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff76515c"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff52506c"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff53536e"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5f617e"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5b506a"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff625871"/></properties>
 </tile>
 <tile id="21">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff585877"/></properties>
 </tile>
 <tile id="22">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff53536e"/></properties>
 </tile>
 <tile id="23">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff565674"/></properties>
 </tile>
 <tile id="24">
  <properties><property name="minimap" type="color" value="#ff386772"/></properties>
 </tile>
 <tile id="26">
  <properties><property name="minimap" type="color" value="#ff386871"/></properties>
 </tile>
 <tile id="28">
  <properties><property name="minimap" type="color" value="#ff376672"/></properties>
 </tile>
 <tile id="29">
  <properties><property name="minimap" type="color" value="#ff376571"/></properties>
 </tile>
 <tile id="31">
  <properties><property name="minimap" type="color" value="#ff376672"/></properties>
 </tile>
 <tile id="33">
  <properties><property name="minimap" type="color" value="#ff376570"/></properties>
 </tile>
 <tile id="34">
  <properties><property name="minimap" type="color" value="#ff376672"/></properties>
 </tile>
 <tile id="35">
  <properties><property name="minimap" type="color" value="#ff376571"/></properties>
 </tile>
 <tile id="36">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5b5c79"/></properties>
 </tile>
 <tile id="37">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff595a78"/></properties>
 </tile>
 <tile id="39">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff595977"/></properties>
 </tile>
 <tile id="42">
  <properties><property name="minimap" type="color" value="#ff376571"/></properties>
 </tile>
 <tile id="43">
  <properties><property name="minimap" type="color" value="#ff66647c"/></properties>
 </tile>
 <tile id="44">
  <properties><property name="minimap" type="color" value="#ff5f5f76"/></properties>
 </tile>
 <tile id="45">
  <properties><property name="minimap" type="color" value="#ff5e5e75"/></properties>
 </tile>
 <tile id="46">
  <properties><property name="minimap" type="color" value="#ff66647c"/></properties>
 </tile>
 <tile id="48">
  <properties><property name="minimap" type="color" value="#ff264b58"/></properties>
 </tile>
 <tile id="50">
  <properties><property name="minimap" type="color" value="#ff626076"/></properties>
 </tile>
 <tile id="51">
  <properties><property name="minimap" type="color" value="#ff505565"/></properties>
 </tile>
 <tile id="52">
  <properties><property name="minimap" type="color" value="#ff45515d"/></properties>
 </tile>
 <tile id="53">
  <properties><property name="minimap" type="color" value="#ff47535d"/></properties>
 </tile>
 <tile id="54">
  <properties><property name="minimap" type="color" value="#ff505565"/></properties>
 </tile>
 <tile id="55">
  <properties><property name="minimap" type="color" value="#ff636278"/></properties>
 </tile>
 <tile id="57">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff525270"/></properties>
 </tile>
 <tile id="58">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5e5f7c"/></properties>
 </tile>
 <tile id="59">
  <properties><property name="minimap" type="color" value="#ff68657d"/></properties>
 </tile>
 <tile id="60">
  <properties><property name="minimap" type="color" value="#ff4c5566"/></properties>
 </tile>
 <tile id="61">
  <properties><property name="minimap" type="color" value="#ff575452"/></properties>
 </tile>
 <tile id="62">
  <properties><property name="minimap" type="color" value="#ff7c5b4d"/></properties>
 </tile>
 <tile id="63">
  <properties><property name="minimap" type="color" value="#ff7f5e4e"/></properties>
 </tile>
 <tile id="64">
  <properties><property name="minimap" type="color" value="#ff575452"/></properties>
 </tile>
 <tile id="65">
  <properties><property name="minimap" type="color" value="#ff4b5364"/></properties>
 </tile>
 <tile id="66">
  <properties><property name="minimap" type="color" value="#ff67647c"/></properties>
 </tile>
 <tile id="67">
  <properties><property name="minimap" type="color" value="#ff4e3558"/></properties>
 </tile>
 <tile id="68">
  <properties><property name="minimap" type="color" value="#ff533566"/></properties>
 </tile>
 <tile id="69">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5f607d"/></properties>
 </tile>
 <tile id="70">
  <properties><property name="minimap" type="color" value="#ff615b71"/></properties>
 </tile>
 <tile id="71">
  <properties><property name="minimap" type="color" value="#ff475766"/></properties>
 </tile>
 <tile id="72">
  <properties><property name="minimap" type="color" value="#ff6e594e"/></properties>
 </tile>
 <tile id="73">
  <properties><property name="minimap" type="color" value="#ff544a5c"/></properties>
 </tile>
 <tile id="74">
  <properties><property name="minimap" type="color" value="#ff544a5c"/></properties>
 </tile>
 <tile id="75">
  <properties><property name="minimap" type="color" value="#ff6e594e"/></properties>
 </tile>
 <tile id="76">
  <properties><property name="minimap" type="color" value="#ff475766"/></properties>
 </tile>
 <tile id="77">
  <properties><property name="minimap" type="color" value="#ff615b71"/></properties>
 </tile>
 <tile id="78">
  <properties><property name="minimap" type="color" value="#ff533566"/></properties>
 </tile>
 <tile id="79">
  <properties><property name="minimap" type="color" value="#ff5b367d"/></properties>
 </tile>
 <tile id="80">
  <properties><property name="minimap" type="color" value="#ff67647c"/></properties>
 </tile>
 <tile id="81">
  <properties><property name="minimap" type="color" value="#ff4b5364"/></properties>
 </tile>
 <tile id="82">
  <properties><property name="minimap" type="color" value="#ff575452"/></properties>
 </tile>
 <tile id="83">
  <properties><property name="minimap" type="color" value="#ff7f5e4e"/></properties>
 </tile>
 <tile id="84">
  <properties><property name="minimap" type="color" value="#ff7c5b4d"/></properties>
 </tile>
 <tile id="85">
  <properties><property name="minimap" type="color" value="#ff575452"/></properties>
 </tile>
 <tile id="86">
  <properties><property name="minimap" type="color" value="#ff4c5566"/></properties>
 </tile>
 <tile id="87">
  <properties><property name="minimap" type="color" value="#ff68657d"/></properties>
 </tile>
 <tile id="89">
  <properties><property name="minimap" type="color" value="#ff636278"/></properties>
 </tile>
 <tile id="90">
  <properties><property name="minimap" type="color" value="#ff505565"/></properties>
 </tile>
 <tile id="91">
  <properties><property name="minimap" type="color" value="#ff47535d"/></properties>
 </tile>
 <tile id="92">
  <properties><property name="minimap" type="color" value="#ff45515d"/></properties>
 </tile>
 <tile id="93">
  <properties><property name="minimap" type="color" value="#ff505565"/></properties>
 </tile>
 <tile id="94">
  <properties><property name="minimap" type="color" value="#ff626076"/></properties>
 </tile>
 <tile id="96">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff485880"/></properties>
  <animation><frame tileid="96" duration="200"/><frame tileid="97" duration="200"/><frame tileid="98" duration="200"/><frame tileid="99" duration="200"/></animation>
 </tile>
 <tile id="100">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f5682"/></properties>
  <animation><frame tileid="100" duration="200"/><frame tileid="101" duration="200"/><frame tileid="102" duration="200"/><frame tileid="103" duration="200"/></animation>
 </tile>
 <tile id="104">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff485a82"/></properties>
  <animation><frame tileid="104" duration="200"/><frame tileid="104" duration="200"/><frame tileid="105" duration="200"/><frame tileid="104" duration="200"/></animation>
 </tile>
 <tile id="106">
  <properties><property name="minimap" type="color" value="#ff4e3558"/></properties>
 </tile>
 <tile id="107">
  <properties><property name="minimap" type="color" value="#ff533566"/></properties>
 </tile>
 <tile id="108">
  <properties><property name="minimap" type="color" value="#ff2e6f48"/></properties>
 </tile>
 <tile id="109">
  <properties><property name="minimap" type="color" value="#ff317548"/></properties>
 </tile>
 <tile id="110">
  <properties><property name="minimap" type="color" value="#ff2e6f48"/></properties>
 </tile>
 <tile id="112">
  <properties><property name="minimap" type="color" value="#ff66647c"/></properties>
 </tile>
 <tile id="113">
  <properties><property name="minimap" type="color" value="#ff5e5e75"/></properties>
 </tile>
 <tile id="114">
  <properties><property name="minimap" type="color" value="#ff5f5f76"/></properties>
 </tile>
 <tile id="115">
  <properties><property name="minimap" type="color" value="#ff66647c"/></properties>
 </tile>
 <tile id="116">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff396195"/></properties>
  <animation><frame tileid="116" duration="200"/><frame tileid="117" duration="200"/><frame tileid="118" duration="200"/><frame tileid="119" duration="200"/></animation>
 </tile>
 <tile id="120">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2c66a3"/></properties>
  <animation><frame tileid="120" duration="200"/><frame tileid="121" duration="200"/><frame tileid="122" duration="200"/><frame tileid="123" duration="200"/></animation>
 </tile>
 <tile id="124">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3a669c"/></properties>
  <animation><frame tileid="124" duration="200"/><frame tileid="125" duration="200"/><frame tileid="126" duration="200"/><frame tileid="127" duration="200"/></animation>
 </tile>
 <tile id="128">
  <properties><property name="minimap" type="color" value="#ff357a48"/></properties>
 </tile>
 <tile id="129">
  <properties><property name="minimap" type="color" value="#ff377c49"/></properties>
 </tile>
 <tile id="131">
  <properties><property name="minimap" type="color" value="#ff347948"/></properties>
 </tile>
 <tile id="132">
  <properties><property name="minimap" type="color" value="#ff843241"/></properties>
 </tile>
 <tile id="133">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff456391"/></properties>
  <animation><frame tileid="133" duration="200"/><frame tileid="134" duration="200"/><frame tileid="135" duration="200"/><frame tileid="136" duration="200"/></animation>
 </tile>
 <tile id="137">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3d699d"/></properties>
  <animation><frame tileid="137" duration="200"/><frame tileid="138" duration="200"/><frame tileid="139" duration="200"/><frame tileid="140" duration="200"/></animation>
 </tile>
 <tile id="141">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff466897"/></properties>
  <animation><frame tileid="141" duration="200"/><frame tileid="142" duration="200"/><frame tileid="143" duration="200"/><frame tileid="144" duration="200"/></animation>
 </tile>
 <tile id="145">
  <properties><property name="minimap" type="color" value="#ff377c49"/></properties>
 </tile>
 <tile id="146">
  <properties><property name="minimap" type="color" value="#ff3a8049"/></properties>
 </tile>
 <tile id="147">
  <properties><property name="minimap" type="color" value="#ff3e864a"/></properties>
 </tile>
 <tile id="148">
  <properties><property name="minimap" type="color" value="#ff398049"/></properties>
 </tile>
 <tile id="149">
  <properties><property name="minimap" type="color" value="#ff933342"/></properties>
 </tile>
 <tile id="150">
  <properties><property name="minimap" type="color" value="#ff367c49"/></properties>
 </tile>
 <tile id="151">
  <properties><property name="minimap" type="color" value="#ff3a8049"/></properties>
 </tile>
 <tile id="152">
  <properties><property name="minimap" type="color" value="#ff428b4a"/></properties>
 </tile>
 <tile id="153">
  <properties><property name="minimap" type="color" value="#ff458e4b"/></properties>
 </tile>
 <tile id="155">
  <properties><property name="minimap" type="color" value="#ff428a4a"/></properties>
 </tile>
 <tile id="158">
  <animation><frame tileid="158" duration="200"/><frame tileid="159" duration="200"/><frame tileid="159" duration="200"/><frame tileid="158" duration="200"/></animation>
 </tile>
 <tile id="161">
  <properties><property name="minimap" type="color" value="#ff367c49"/></properties>
 </tile>
 <tile id="162">
  <properties><property name="minimap" type="color" value="#ff377d49"/></properties>
 </tile>
 <tile id="163">
  <properties><property name="minimap" type="color" value="#ff438c4a"/></properties>
 </tile>
 <tile id="164">
  <properties><property name="minimap" type="color" value="#ff468e4b"/></properties>
 </tile>
 <tile id="165">
  <properties><property name="minimap" type="color" value="#ff468f4b"/></properties>
 </tile>
 <tile id="166">
  <properties><property name="minimap" type="color" value="#ff468e4b"/></properties>
 </tile>
 <tile id="167">
  <animation><frame tileid="167" duration="200"/><frame tileid="168" duration="200"/><frame tileid="168" duration="200"/><frame tileid="167" duration="200"/></animation>
 </tile>
 <tile id="169">
  <properties><property name="minimap" type="color" value="#ff4a7849"/></properties>
 </tile>
 <tile id="170">
  <properties><property name="minimap" type="color" value="#ff468f4b"/></properties>
 </tile>
 <tile id="172">
  <properties><property name="minimap" type="color" value="#ff458e4b"/></properties>
 </tile>
 <tile id="173">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="173" duration="200"/><frame tileid="174" duration="200"/><frame tileid="175" duration="200"/><frame tileid="174" duration="200"/></animation>
 </tile>
 <tile id="176">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="176" duration="200"/><frame tileid="177" duration="200"/><frame tileid="178" duration="200"/><frame tileid="177" duration="200"/></animation>
 </tile>
 <tile id="179">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 8,16 0,16"/></object></objectgroup>
  <animation><frame tileid="179" duration="200"/><frame tileid="180" duration="200"/><frame tileid="180" duration="200"/><frame tileid="180" duration="200"/></animation>
 </tile>
 <tile id="181">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff2e2943"/></properties>
 </tile>
 <tile id="182">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff413e58"/></properties>
 </tile>
 <tile id="183">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff53536e"/></properties>
 </tile>
 <tile id="184">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff53536e"/></properties>
 </tile>
 <tile id="185">
  <properties><property name="minimap" type="color" value="#ff317448"/></properties>
 </tile>
 <tile id="186">
  <properties><property name="minimap" type="color" value="#ff367c48"/></properties>
 </tile>
 <tile id="187">
  <properties><property name="minimap" type="color" value="#ff3e864a"/></properties>
 </tile>
 <tile id="189">
  <animation><frame tileid="189" duration="200"/><frame tileid="190" duration="200"/><frame tileid="190" duration="200"/><frame tileid="189" duration="200"/></animation>
 </tile>
 <tile id="191">
  <properties><property name="minimap" type="color" value="#ff517e4b"/></properties>
 </tile>
 <tile id="192">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,8 16,4 16,16 12,16"/></object></objectgroup>
  <animation><frame tileid="192" duration="200"/><frame tileid="193" duration="200"/><frame tileid="194" duration="200"/><frame tileid="193" duration="200"/></animation>
 </tile>
 <tile id="195">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="195" duration="200"/><frame tileid="196" duration="200"/><frame tileid="197" duration="200"/><frame tileid="196" duration="200"/></animation>
 </tile>
 <tile id="198">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="198" duration="200"/><frame tileid="199" duration="200"/><frame tileid="200" duration="200"/><frame tileid="201" duration="200"/></animation>
 </tile>
 <tile id="202">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="202" duration="200"/><frame tileid="203" duration="200"/><frame tileid="204" duration="200"/><frame tileid="203" duration="200"/></animation>
 </tile>
 <tile id="205">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 4,8 8,16 0,16"/></object></objectgroup>
  <animation><frame tileid="205" duration="200"/><frame tileid="206" duration="200"/><frame tileid="207" duration="200"/><frame tileid="206" duration="200"/></animation>
 </tile>
 <tile id="208">
  <properties><property name="minimap" type="color" value="#ff843241"/></properties>
 </tile>
 <tile id="209">
  <properties><property name="minimap" type="color" value="#ff428a4a"/></properties>
 </tile>
 <tile id="210">
  <properties><property name="minimap" type="color" value="#ff3e864a"/></properties>
 </tile>
 <tile id="211">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="211" duration="200"/><frame tileid="212" duration="200"/><frame tileid="213" duration="200"/><frame tileid="212" duration="200"/></animation>
 </tile>
 <tile id="214">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="214" duration="200"/><frame tileid="215" duration="200"/><frame tileid="216" duration="200"/><frame tileid="217" duration="200"/></animation>
 </tile>
 <tile id="218">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff337eb4"/></properties>
 </tile>
 <tile id="219">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff337eb4"/></properties>
 </tile>
 <tile id="220">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="220" duration="200"/><frame tileid="221" duration="200"/><frame tileid="222" duration="200"/><frame tileid="223" duration="200"/></animation>
 </tile>
 <tile id="224">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="224" duration="200"/><frame tileid="225" duration="200"/><frame tileid="226" duration="200"/><frame tileid="225" duration="200"/></animation>
 </tile>
 <tile id="227">
  <animation><frame tileid="227" duration="200"/><frame tileid="228" duration="200"/><frame tileid="228" duration="200"/><frame tileid="228" duration="200"/></animation>
 </tile>
 <tile id="229">
  <properties><property name="minimap" type="color" value="#ff317448"/></properties>
 </tile>
 <tile id="230">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4e4c69"/></properties>
 </tile>
 <tile id="231">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5a5a77"/></properties>
 </tile>
 <tile id="232">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff575774"/></properties>
 </tile>
 <tile id="233">
  <properties><property name="minimap" type="color" value="#ff398049"/></properties>
 </tile>
 <tile id="234">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 12,16 8,4"/></object></objectgroup>
  <animation><frame tileid="234" duration="200"/><frame tileid="235" duration="200"/><frame tileid="236" duration="200"/><frame tileid="235" duration="200"/></animation>
 </tile>
 <tile id="237">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff337eb4"/></properties>
 </tile>
 <tile id="238">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff337db4"/></properties>
 </tile>
 <tile id="239">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="239" duration="200"/><frame tileid="240" duration="200"/><frame tileid="241" duration="200"/><frame tileid="242" duration="200"/></animation>
 </tile>
 <tile id="243">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="243" duration="200"/><frame tileid="244" duration="200"/><frame tileid="245" duration="200"/><frame tileid="244" duration="200"/></animation>
 </tile>
 <tile id="246">
  <properties><property name="minimap" type="color" value="#ff3e8549"/></properties>
 </tile>
 <tile id="247">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff525271"/></properties>
 </tile>
 <tile id="248">
  <properties><property name="minimap" type="color" value="#ff2e6f48"/></properties>
 </tile>
 <tile id="249">
  <properties><property name="minimap" type="color" value="#ff347948"/></properties>
 </tile>
 <tile id="250">
  <properties><property name="minimap" type="color" value="#ff347948"/></properties>
 </tile>
 <tile id="251">
  <properties><property name="minimap" type="color" value="#ff317448"/></properties>
 </tile>
 <tile id="252">
  <animation><frame tileid="252" duration="200"/><frame tileid="253" duration="200"/><frame tileid="253" duration="200"/><frame tileid="253" duration="200"/></animation>
 </tile>
 <tile id="254">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup>
  <animation><frame tileid="254" duration="200"/><frame tileid="255" duration="200"/><frame tileid="256" duration="200"/><frame tileid="255" duration="200"/></animation>
 </tile>
 <tile id="257">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="257" duration="200"/><frame tileid="258" duration="200"/><frame tileid="259" duration="200"/><frame tileid="258" duration="200"/></animation>
 </tile>
 <tile id="260">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 4,8 0,8"/></object></objectgroup>
  <animation><frame tileid="260" duration="200"/><frame tileid="261" duration="200"/><frame tileid="262" duration="200"/><frame tileid="261" duration="200"/></animation>
 </tile>
 <tile id="263">
  <animation><frame tileid="263" duration="200"/><frame tileid="264" duration="200"/><frame tileid="264" duration="200"/><frame tileid="264" duration="200"/></animation>
 </tile>
 <tile id="265">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
  <animation><frame tileid="265" duration="200"/><frame tileid="266" duration="200"/><frame tileid="267" duration="200"/><frame tileid="266" duration="200"/></animation>
 </tile>
 <tile id="268">
  <animation><frame tileid="268" duration="200"/><frame tileid="269" duration="200"/><frame tileid="269" duration="200"/><frame tileid="269" duration="200"/></animation>
 </tile>
 <tile id="270">
  <properties><property name="minimap" type="color" value="#ff3f864a"/></properties>
 </tile>
 <tile id="271">
  <properties><property name="minimap" type="color" value="#ff2e6f48"/></properties>
 </tile>
 <tile id="272">
  <properties><property name="minimap" type="color" value="#ff327548"/></properties>
 </tile>
 <tile id="274">
  <properties><property name="minimap" type="color" value="#ff3f864a"/></properties>
 </tile>
 <tile id="275">
  <properties><property name="minimap" type="color" value="#ff49924b"/></properties>
 </tile>
 <tile id="276">
  <properties><property name="minimap" type="color" value="#ff4f984c"/></properties>
 </tile>
 <tile id="278">
  <properties><property name="minimap" type="color" value="#ff49924b"/></properties>
 </tile>
 <tile id="284">
  <properties><property name="minimap" type="color" value="#ff4e974c"/></properties>
 </tile>
 <tile id="286">
  <properties><property name="minimap" type="color" value="#ff539c4d"/></properties>
 </tile>
 <tile id="287">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="288">
  <properties><property name="minimap" type="color" value="#ffd0a468"/></properties>
 </tile>
 <tile id="289">
  <properties><property name="minimap" type="color" value="#ffcfa367"/></properties>
 </tile>
 <tile id="290">
  <properties><property name="minimap" type="color" value="#ffd0a468"/></properties>
 </tile>
 <tile id="291">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="292">
  <properties><property name="minimap" type="color" value="#ff49924b"/></properties>
 </tile>
 <tile id="293">
  <properties><property name="minimap" type="color" value="#ffca9d64"/></properties>
 </tile>
 <tile id="294">
  <properties><property name="minimap" type="color" value="#ff49924b"/></properties>
 </tile>
 <tile id="296">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="297">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="298">
  <properties><property name="minimap" type="color" value="#ffcca065"/></properties>
 </tile>
 <tile id="300">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="301">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="305">
  <properties><property name="minimap" type="color" value="#ffcda166"/></properties>
 </tile>
 <tile id="306">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="311">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="312">
  <properties><property name="minimap" type="color" value="#ffcea369"/></properties>
 </tile>
 <tile id="313">
  <properties><property name="minimap" type="color" value="#ffca9c63"/></properties>
 </tile>
 <tile id="315">
  <properties><property name="minimap" type="color" value="#ffcda066"/></properties>
 </tile>
 <tile id="318">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="320">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4a6977"/></properties>
 </tile>
 <tile id="321">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff36636e"/></properties>
 </tile>
 <tile id="322">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff36636e"/></properties>
 </tile>
 <tile id="323">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff37656c"/></properties>
 </tile>
 <tile id="324">
  <properties><property name="minimap" type="color" value="#ff211932"/></properties>
 </tile>
 <tile id="325">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff496976"/></properties>
 </tile>
 <tile id="326">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="327">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="329">
  <properties><property name="minimap" type="color" value="#ffcda066"/></properties>
 </tile>
 <tile id="330">
  <properties><property name="minimap" type="color" value="#ffcda066"/></properties>
 </tile>
 <tile id="332">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4a6540"/></properties>
 </tile>
 <tile id="333">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff616342"/></properties>
 </tile>
 <tile id="334">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5f6142"/></properties>
 </tile>
 <tile id="335">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5b6743"/></properties>
 </tile>
 <tile id="336">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4f6b43"/></properties>
 </tile>
 <tile id="337">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4b6a77"/></properties>
 </tile>
 <tile id="338">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff34616d"/></properties>
 </tile>
 <tile id="339">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4a6a77"/></properties>
 </tile>
 <tile id="340">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff527145"/></properties>
 </tile>
 <tile id="341">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5c6743"/></properties>
 </tile>
 <tile id="342">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff4c6741"/></properties>
 </tile>
 <tile id="346">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="348">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff543c36"/></properties>
 </tile>
 <tile id="349">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff71473b"/></properties>
 </tile>
 <tile id="350">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6e453a"/></properties>
 </tile>
 <tile id="351">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff765440"/></properties>
 </tile>
 <tile id="352">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5c7181"/></properties>
 </tile>
 <tile id="353">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff53717b"/></properties>
 </tile>
 <tile id="354">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff516f7c"/></properties>
 </tile>
 <tile id="355">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff516e7c"/></properties>
 </tile>
 <tile id="356">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff516f7c"/></properties>
 </tile>
 <tile id="357">
  <properties><property name="minimap" type="color" value="#ff363250"/></properties>
 </tile>
 <tile id="358">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5d7181"/></properties>
 </tile>
 <tile id="359">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff714f3e"/></properties>
 </tile>
 <tile id="360">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff563d36"/></properties>
 </tile>
 <tile id="361">
  <properties><property name="minimap" type="color" value="#ff549d4d"/></properties>
 </tile>
 <tile id="362">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="363">
  <properties><property name="minimap" type="color" value="#ff57a04e"/></properties>
 </tile>
 <tile id="364">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="365">
  <properties><property name="minimap" type="color" value="#ff4e974c"/></properties>
 </tile>
 <tile id="367">
  <properties><property name="minimap" type="color" value="#ffca9d63"/></properties>
 </tile>
 <tile id="368">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="369">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff513133"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 12,0 0,12"/></object></objectgroup>
 </tile>
 <tile id="372">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff684139"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="4,0 16,0 16,12"/></object></objectgroup>
 </tile>
 <tile id="373">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff787c91"/></properties>
 </tile>
 <tile id="374">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7b8493"/></properties>
 </tile>
 <tile id="375">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff805c65"/></properties>
 </tile>
 <tile id="376">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff797d93"/></properties>
 </tile>
 <tile id="377">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6e728b"/></properties>
 </tile>
 <tile id="378">
  <properties><property name="minimap" type="color" value="#ff676b88"/></properties>
 </tile>
 <tile id="379">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff825e66"/></properties>
 </tile>
 <tile id="380">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff757d8d"/></properties>
 </tile>
 <tile id="381">
  <animation><frame tileid="381" duration="200"/><frame tileid="382" duration="200"/><frame tileid="382" duration="200"/><frame tileid="381" duration="200"/></animation>
 </tile>
 <tile id="383">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff653e38"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="4,0 16,0 16,12"/></object></objectgroup>
 </tile>
 <tile id="384">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff523133"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 8,4 0,12"/></object></objectgroup>
 </tile>
 <tile id="386">
  <properties><property name="minimap" type="color" value="#ff57a04e"/></properties>
 </tile>
 <tile id="387">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="388">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="390">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="395">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7c8394"/></properties>
 </tile>
 <tile id="396">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7d8597"/></properties>
 </tile>
 <tile id="397">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7c7588"/></properties>
 </tile>
 <tile id="398">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff747b90"/></properties>
 </tile>
 <tile id="399">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7f849a"/></properties>
 </tile>
 <tile id="400">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6f738d"/></properties>
 </tile>
 <tile id="401">
  <properties><property name="minimap" type="color" value="#ff8a90a4"/></properties>
 </tile>
 <tile id="402">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7d8197"/></properties>
 </tile>
 <tile id="403">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff767b94"/></properties>
 </tile>
 <tile id="404">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6d748a"/></properties>
 </tile>
 <tile id="409">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff44543e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 16,12 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="415">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff8a969f"/></properties>
 </tile>
 <tile id="416">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff9096a8"/></properties>
 </tile>
 <tile id="418">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff8b979f"/></properties>
 </tile>
 <tile id="419">
  <properties><property name="minimap" type="color" value="#ff889b74"/></properties>
 </tile>
 <tile id="420">
  <properties><property name="minimap" type="color" value="#ff92a47b"/></properties>
 </tile>
 <tile id="421">
  <properties><property name="minimap" type="color" value="#ff96a67e"/></properties>
 </tile>
 <tile id="422">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff8d96a4"/></properties>
 </tile>
 <tile id="423">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff8d96a4"/></properties>
 </tile>
 <tile id="424">
  <animation><frame tileid="424" duration="200"/><frame tileid="425" duration="200"/><frame tileid="425" duration="200"/><frame tileid="424" duration="200"/></animation>
 </tile>
 <tile id="426">
  <animation><frame tileid="426" duration="200"/><frame tileid="427" duration="200"/><frame tileid="427" duration="200"/><frame tileid="426" duration="200"/></animation>
 </tile>
 <tile id="428">
  <properties><property name="minimap" type="color" value="#ff569f4d"/></properties>
 </tile>
 <tile id="430">
  <properties><property name="minimap" type="color" value="#ff95a57d"/></properties>
 </tile>
 <tile id="431">
  <properties><property name="minimap" type="color" value="#ffa1ad84"/></properties>
 </tile>
 <tile id="432">
  <properties><property name="minimap" type="color" value="#ff4e974c"/></properties>
 </tile>
 <tile id="433">
  <properties><property name="minimap" type="color" value="#ff539c4d"/></properties>
 </tile>
 <tile id="437">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff456152"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 16,4 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="438">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f676a"/></properties>
 </tile>
 <tile id="439">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff386874"/></properties>
  <animation><frame tileid="439" duration="200"/><frame tileid="440" duration="200"/><frame tileid="441" duration="200"/><frame tileid="442" duration="200"/></animation>
 </tile>
 <tile id="443">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff40666a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,4 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="444">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff456258"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="445">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff485e4b"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 16,12 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="447">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff416552"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 4,8 8,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="449">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="451">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff8d96a3"/></properties>
 </tile>
 <tile id="452">
  <properties><property name="minimap" type="color" value="#ff849872"/></properties>
 </tile>
 <tile id="453">
  <properties><property name="minimap" type="color" value="#ffa4ae86"/></properties>
 </tile>
 <tile id="454">
  <properties><property name="minimap" type="color" value="#ff90a17a"/></properties>
 </tile>
 <tile id="456">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff9096a8"/></properties>
 </tile>
 <tile id="457">
  <properties><property name="minimap" type="color" value="#ff569f4d"/></properties>
 </tile>
 <tile id="458">
  <properties><property name="minimap" type="color" value="#ff579f4e"/></properties>
 </tile>
 <tile id="459">
  <properties><property name="minimap" type="color" value="#ff569f4e"/></properties>
 </tile>
 <tile id="461">
  <properties><property name="minimap" type="color" value="#ff859872"/></properties>
 </tile>
 <tile id="462">
  <properties><property name="minimap" type="color" value="#ff539c4d"/></properties>
 </tile>
 <tile id="463">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff406549"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,12 16,8 16,16 12,16"/></object></objectgroup>
 </tile>
 <tile id="464">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff436663"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 12,0 16,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="465">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff386874"/></properties>
  <animation><frame tileid="465" duration="200"/><frame tileid="466" duration="200"/><frame tileid="467" duration="200"/><frame tileid="468" duration="200"/></animation>
 </tile>
 <tile id="471">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff426563"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="472">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff43664a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 4,12 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="473">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f7067"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
 </tile>
 <tile id="474">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff386874"/></properties>
  <animation><frame tileid="474" duration="200"/><frame tileid="475" duration="200"/><frame tileid="476" duration="200"/><frame tileid="477" duration="200"/></animation>
 </tile>
 <tile id="478">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff356470"/></properties>
 </tile>
 <tile id="480">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff356370"/></properties>
 </tile>
 <tile id="481">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff416768"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 12,4 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="482">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff42694a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 4,12 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="483">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f776a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,4 12,0 16,0 16,16 12,16"/></object></objectgroup>
 </tile>
 <tile id="484">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3c686d"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="487">
  <properties><property name="minimap" type="color" value="#ff869873"/></properties>
 </tile>
 <tile id="488">
  <properties><property name="minimap" type="color" value="#ff81966f"/></properties>
 </tile>
 <tile id="489">
  <properties><property name="minimap" type="color" value="#ff869a73"/></properties>
 </tile>
 <tile id="490">
  <properties><property name="minimap" type="color" value="#ff96a67e"/></properties>
 </tile>
 <tile id="491">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff8a919f"/></properties>
 </tile>
 <tile id="493">
  <properties><property name="minimap" type="color" value="#ff869873"/></properties>
 </tile>
 <tile id="494">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3e7069"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
 </tile>
 <tile id="495">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff386874"/></properties>
  <animation><frame tileid="495" duration="200"/><frame tileid="496" duration="200"/><frame tileid="497" duration="200"/><frame tileid="498" duration="200"/></animation>
 </tile>
 <tile id="499">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff417670"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="500">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff40776c"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 12,16 8,4"/></object></objectgroup>
 </tile>
 <tile id="501">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff356370"/></properties>
 </tile>
 <tile id="502">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff35636f"/></properties>
 </tile>
 <tile id="503">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3c7072"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="504">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff437d68"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,4 0,4"/></object></objectgroup>
 </tile>
 <tile id="505">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff437e64"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,0 16,0 16,4 12,4"/></object></objectgroup>
 </tile>
 <tile id="506">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3d7072"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16 8,16 0,8"/></object></objectgroup>
 </tile>
 <tile id="507">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3b6e72"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="508">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff41786f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 4,8 0,8"/></object></objectgroup>
 </tile>
 <tile id="510">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff6d7388"/></properties>
 </tile>
 <tile id="512">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3a6b73"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 8,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="513">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff437c6a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,4 0,8"/></object></objectgroup>
 </tile>
 <tile id="515">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff41776f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 12,8 0,4"/></object></objectgroup>
 </tile>
 <tile id="516">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3d726f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 0,8"/></object></objectgroup>
 </tile>
 <tile id="517">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f7570"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 8,8 0,8"/></object></objectgroup>
 </tile>
 <tile id="518">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff437a6e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
 </tile>
 <tile id="521">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff457d6e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
 </tile>
 <tile id="523">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff4a6645"/></properties>
 </tile>
 <tile id="525">
  <properties><property name="minimap" type="color" value="#ff4f984c"/></properties>
 </tile>
 <tile id="526">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="527">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff747a8d"/></properties>
 </tile>
 <tile id="528">
  <properties><property name="minimap" type="color" value="#ff81966f"/></properties>
 </tile>
 <tile id="529">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff437c6a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 4,4 0,4"/></object></objectgroup>
 </tile>
 <tile id="530">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff585842"/></properties>
 </tile>
 <tile id="531">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5b5340"/></properties>
 </tile>
 <tile id="532">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5c5240"/></properties>
 </tile>
 <tile id="533">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff496845"/></properties>
 </tile>
 <tile id="535">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff575244"/></properties>
 </tile>
 <tile id="536">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5c5240"/></properties>
 </tile>
 <tile id="537">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff565741"/></properties>
 </tile>
 <tile id="538">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff476845"/></properties>
 </tile>
 <tile id="539">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5d5240"/></properties>
 </tile>
 <tile id="540">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5c5240"/></properties>
 </tile>
 <tile id="541">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff496945"/></properties>
 </tile>
 <tile id="543">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5c5240"/></properties>
 </tile>
 <tile id="545">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff4d6946"/></properties>
 </tile>
 <tile id="546">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff595b43"/></properties>
 </tile>
 <tile id="547">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff565b43"/></properties>
 </tile>
 <tile id="550">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="551">
  <properties><property name="minimap" type="color" value="#ffca9c63"/></properties>
 </tile>
 <tile id="552">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="556">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff495d4b"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="557">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff485f52"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="558">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff44634a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 8,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="559">
  <properties><property name="minimap" type="color" value="#ffcda066"/></properties>
 </tile>
 <tile id="561">
  <properties><property name="minimap" type="color" value="#ffcda065"/></properties>
 </tile>
 <tile id="563">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="564">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff4d6846"/></properties>
 </tile>
 <tile id="565">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff4a6945"/></properties>
 </tile>
 <tile id="566">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff436248"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,16 16,8 16,16"/></object></objectgroup>
 </tile>
 <tile id="567">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff456157"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 16,4 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="568">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff466258"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 4,4 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="569">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff436a4a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="570">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f6e62"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,8 12,0 16,0 16,16 8,16"/></object></objectgroup>
 </tile>
 <tile id="571">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3c676e"/></properties>
 </tile>
 <tile id="572">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="575">
  <properties><property name="minimap" type="color" value="#ffae8f5c"/></properties>
 </tile>
 <tile id="576">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff5e5c43"/></properties>
 </tile>
 <tile id="577">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3d726e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="4,0 16,0 16,16 8,16 4,8"/></object></objectgroup>
 </tile>
 <tile id="578">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff40706a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 8,4 8,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="579">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff305b69"/></properties>
 </tile>
 <tile id="582">
  <properties><property name="minimap" type="color" value="#ffa58a5a"/></properties>
 </tile>
 <tile id="583">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff46625c"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 16,4 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="584">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff456152"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 16,12 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="585">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff427b6c"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 8,4 4,8 0,8"/></object></objectgroup>
 </tile>
 <tile id="586">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff305a68"/></properties>
 </tile>
 <tile id="587">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3b6d72"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 8,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="589">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="591">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff416761"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,12 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="592">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff41796a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 4,8 0,8"/></object></objectgroup>
 </tile>
 <tile id="593">
  <properties><property name="minimap" type="color" value="#ffb2925e"/></properties>
 </tile>
 <tile id="594">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3b6e48"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,16 16,8 16,16"/></object></objectgroup>
 </tile>
 <tile id="595">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3d686e"/></properties>
 </tile>
 <tile id="596">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff467f6e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="597">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff427a6e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
 </tile>
 <tile id="598">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3f746f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 4,8 0,4"/></object></objectgroup>
 </tile>
 <tile id="599">
  <properties><property name="cost" type="int" value="3"/><property name="minimap" type="color" value="#ff817751"/></properties>
 </tile>
 <tile id="600">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3a6b73"/></properties>
 </tile>
 <tile id="601">
  <properties><property name="minimap" type="color" value="#ffac8e5c"/></properties>
 </tile>
 <tile id="602">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff437e67"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,4 12,4"/></object></objectgroup>
 </tile>
 <tile id="604">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="606">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,16 16,8 16,16"/></object></objectgroup>
  <animation><frame tileid="606" duration="200"/><frame tileid="607" duration="200"/><frame tileid="608" duration="200"/><frame tileid="607" duration="200"/></animation>
 </tile>
 <tile id="609">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="4,0 16,0 16,16 8,16 4,8"/></object></objectgroup>
  <animation><frame tileid="609" duration="200"/><frame tileid="610" duration="200"/><frame tileid="611" duration="200"/><frame tileid="610" duration="200"/></animation>
 </tile>
 <tile id="612">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 8,16 0,16"/></object></objectgroup>
  <animation><frame tileid="612" duration="200"/><frame tileid="613" duration="200"/><frame tileid="614" duration="200"/><frame tileid="613" duration="200"/></animation>
 </tile>
 <tile id="617">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff679ca6"/></properties>
  <animation><frame tileid="617" duration="200"/><frame tileid="618" duration="200"/><frame tileid="619" duration="200"/><frame tileid="620" duration="200"/></animation>
 </tile>
 <tile id="621">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff79c0d2"/></properties>
  <animation><frame tileid="621" duration="200"/><frame tileid="622" duration="200"/><frame tileid="623" duration="200"/><frame tileid="624" duration="200"/></animation>
 </tile>
 <tile id="625">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff689ba6"/></properties>
  <animation><frame tileid="625" duration="200"/><frame tileid="626" duration="200"/><frame tileid="627" duration="200"/><frame tileid="628" duration="200"/></animation>
 </tile>
 <tile id="629">
  <properties><property name="minimap" type="color" value="#ff5aa24e"/></properties>
 </tile>
 <tile id="630">
  <properties><property name="minimap" type="color" value="#ff60a650"/></properties>
 </tile>
 <tile id="634">
  <animation><frame tileid="634" duration="200"/><frame tileid="635" duration="200"/><frame tileid="635" duration="200"/><frame tileid="634" duration="200"/></animation>
 </tile>
 <tile id="636">
  <properties><property name="minimap" type="color" value="#ff5aa24e"/></properties>
 </tile>
 <tile id="637">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff653e38"/></properties>
 </tile>
 <tile id="638">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,12 16,8 16,16 12,16"/></object></objectgroup>
  <animation><frame tileid="638" duration="200"/><frame tileid="639" duration="200"/><frame tileid="639" duration="200"/><frame tileid="639" duration="200"/></animation>
 </tile>
 <tile id="640">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 16,4 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="640" duration="200"/><frame tileid="641" duration="200"/><frame tileid="642" duration="200"/><frame tileid="641" duration="200"/></animation>
 </tile>
 <tile id="643">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="643" duration="200"/><frame tileid="644" duration="200"/><frame tileid="645" duration="200"/><frame tileid="644" duration="200"/></animation>
 </tile>
 <tile id="646">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7b9fa9"/></properties>
  <animation><frame tileid="646" duration="200"/><frame tileid="647" duration="200"/><frame tileid="648" duration="200"/><frame tileid="649" duration="200"/></animation>
 </tile>
 <tile id="650">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff83c4d3"/></properties>
  <animation><frame tileid="650" duration="200"/><frame tileid="651" duration="200"/><frame tileid="652" duration="200"/><frame tileid="653" duration="200"/></animation>
 </tile>
 <tile id="654">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff789ca7"/></properties>
  <animation><frame tileid="654" duration="200"/><frame tileid="655" duration="200"/><frame tileid="656" duration="200"/><frame tileid="657" duration="200"/></animation>
 </tile>
 <tile id="658">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="658" duration="200"/><frame tileid="659" duration="200"/><frame tileid="660" duration="200"/><frame tileid="659" duration="200"/></animation>
 </tile>
 <tile id="661">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff738b5c"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 4,12 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="661" duration="200"/><frame tileid="662" duration="200"/><frame tileid="662" duration="200"/><frame tileid="662" duration="200"/></animation>
 </tile>
 <tile id="663">
  <animation><frame tileid="663" duration="200"/><frame tileid="664" duration="200"/><frame tileid="664" duration="200"/><frame tileid="663" duration="200"/></animation>
 </tile>
 <tile id="665">
  <properties><property name="minimap" type="color" value="#ff5fa650"/></properties>
 </tile>
 <tile id="666">
  <properties><property name="minimap" type="color" value="#ff68ad52"/></properties>
 </tile>
 <tile id="667">
  <properties><property name="minimap" type="color" value="#ff67ac51"/></properties>
 </tile>
 <tile id="668">
  <properties><property name="minimap" type="color" value="#ff67ac51"/></properties>
 </tile>
 <tile id="669">
  <properties><property name="minimap" type="color" value="#ff64aa51"/></properties>
 </tile>
 <tile id="670">
  <properties><property name="minimap" type="color" value="#ff5aa24e"/></properties>
 </tile>
 <tile id="671">
  <properties><property name="minimap" type="color" value="#ff5aa24e"/></properties>
 </tile>
 <tile id="672">
  <properties><property name="minimap" type="color" value="#ff5fa650"/></properties>
 </tile>
 <tile id="673">
  <properties><property name="minimap" type="color" value="#ff64aa51"/></properties>
 </tile>
 <tile id="674">
  <properties><property name="minimap" type="color" value="#ff68ad52"/></properties>
 </tile>
 <tile id="675">
  <properties><property name="minimap" type="color" value="#ff68ac52"/></properties>
 </tile>
 <tile id="676">
  <properties><property name="minimap" type="color" value="#ff64aa51"/></properties>
 </tile>
 <tile id="677">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff513133"/></properties>
 </tile>
 <tile id="679">
  <properties><property name="minimap" type="color" value="#ff5fa64f"/></properties>
 </tile>
 <tile id="680">
  <properties><property name="minimap" type="color" value="#ff68ad52"/></properties>
 </tile>
 <tile id="681">
  <animation><frame tileid="681" duration="200"/><frame tileid="682" duration="200"/><frame tileid="682" duration="200"/><frame tileid="681" duration="200"/></animation>
 </tile>
 <tile id="684">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 8,0 16,0 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="684" duration="200"/><frame tileid="685" duration="200"/><frame tileid="686" duration="200"/><frame tileid="685" duration="200"/></animation>
 </tile>
 <tile id="687">
  <animation><frame tileid="687" duration="200"/><frame tileid="688" duration="200"/><frame tileid="689" duration="200"/><frame tileid="690" duration="200"/></animation>
 </tile>
 <tile id="691">
  <animation><frame tileid="691" duration="200"/><frame tileid="692" duration="200"/><frame tileid="693" duration="200"/><frame tileid="694" duration="200"/></animation>
 </tile>
 <tile id="695">
  <animation><frame tileid="695" duration="200"/><frame tileid="696" duration="200"/><frame tileid="697" duration="200"/><frame tileid="698" duration="200"/></animation>
 </tile>
 <tile id="699">
  <animation><frame tileid="699" duration="200"/><frame tileid="699" duration="200"/><frame tileid="700" duration="200"/><frame tileid="701" duration="200"/></animation>
 </tile>
 <tile id="702">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="702" duration="200"/><frame tileid="703" duration="200"/><frame tileid="704" duration="200"/><frame tileid="703" duration="200"/></animation>
 </tile>
 <tile id="705">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 16,12 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="705" duration="200"/><frame tileid="706" duration="200"/><frame tileid="707" duration="200"/><frame tileid="706" duration="200"/></animation>
 </tile>
 <tile id="709">
  <animation><frame tileid="709" duration="200"/><frame tileid="710" duration="200"/><frame tileid="710" duration="200"/><frame tileid="709" duration="200"/></animation>
 </tile>
 <tile id="711">
  <animation><frame tileid="711" duration="200"/><frame tileid="712" duration="200"/><frame tileid="712" duration="200"/><frame tileid="711" duration="200"/></animation>
 </tile>
 <tile id="713">
  <animation><frame tileid="713" duration="200"/><frame tileid="714" duration="200"/><frame tileid="714" duration="200"/><frame tileid="713" duration="200"/></animation>
 </tile>
 <tile id="715">
  <properties><property name="minimap" type="color" value="#ff65ab51"/></properties>
 </tile>
 <tile id="716">
  <animation><frame tileid="716" duration="200"/><frame tileid="717" duration="200"/><frame tileid="717" duration="200"/><frame tileid="716" duration="200"/></animation>
 </tile>
 <tile id="718">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 12,0 16,0 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="718" duration="200"/><frame tileid="719" duration="200"/><frame tileid="720" duration="200"/><frame tileid="719" duration="200"/></animation>
 </tile>
 <tile id="721">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3074ad"/></properties>
 </tile>
 <tile id="722">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,12 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="722" duration="200"/><frame tileid="723" duration="200"/><frame tileid="724" duration="200"/><frame tileid="723" duration="200"/></animation>
 </tile>
 <tile id="725">
  <animation><frame tileid="725" duration="200"/><frame tileid="726" duration="200"/><frame tileid="726" duration="200"/><frame tileid="725" duration="200"/></animation>
 </tile>
 <tile id="727">
  <animation><frame tileid="727" duration="200"/><frame tileid="728" duration="200"/><frame tileid="728" duration="200"/><frame tileid="727" duration="200"/></animation>
 </tile>
 <tile id="729">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff738f5a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,12 16,8 16,16 12,16"/></object></objectgroup>
  <animation><frame tileid="729" duration="200"/><frame tileid="730" duration="200"/><frame tileid="730" duration="200"/><frame tileid="730" duration="200"/></animation>
 </tile>
 <tile id="731">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 8,0 16,0 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="731" duration="200"/><frame tileid="732" duration="200"/><frame tileid="733" duration="200"/><frame tileid="732" duration="200"/></animation>
 </tile>
 <tile id="734">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2d69a5"/></properties>
 </tile>
 <tile id="735">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2c66a3"/></properties>
  <animation><frame tileid="735" duration="200"/><frame tileid="736" duration="200"/><frame tileid="737" duration="200"/><frame tileid="738" duration="200"/></animation>
 </tile>
 <tile id="739">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2c67a3"/></properties>
  <animation><frame tileid="739" duration="200"/><frame tileid="740" duration="200"/><frame tileid="741" duration="200"/><frame tileid="742" duration="200"/></animation>
 </tile>
 <tile id="743">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="743" duration="200"/><frame tileid="744" duration="200"/><frame tileid="745" duration="200"/><frame tileid="746" duration="200"/></animation>
 </tile>
 <tile id="747">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2c66a3"/></properties>
  <animation><frame tileid="747" duration="200"/><frame tileid="748" duration="200"/><frame tileid="749" duration="200"/><frame tileid="750" duration="200"/></animation>
 </tile>
 <tile id="751">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2d6aa6"/></properties>
 </tile>
 <tile id="752">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 8,12 8,16 0,16"/></object></objectgroup>
  <animation><frame tileid="752" duration="200"/><frame tileid="753" duration="200"/><frame tileid="754" duration="200"/><frame tileid="753" duration="200"/></animation>
 </tile>
 <tile id="755">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff648353"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,12 16,8 16,16 12,16"/></object></objectgroup>
  <animation><frame tileid="755" duration="200"/><frame tileid="756" duration="200"/><frame tileid="756" duration="200"/><frame tileid="756" duration="200"/></animation>
 </tile>
 <tile id="757">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3074ad"/></properties>
 </tile>
 <tile id="758">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3074ad"/></properties>
 </tile>
 <tile id="759">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff728f5a"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="759" duration="200"/><frame tileid="760" duration="200"/><frame tileid="760" duration="200"/><frame tileid="760" duration="200"/></animation>
 </tile>
 <tile id="761">
  <properties><property name="minimap" type="color" value="#ffc99b62"/></properties>
 </tile>
 <tile id="763">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2d6ba6"/></properties>
 </tile>
 <tile id="764">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="764" duration="200"/><frame tileid="765" duration="200"/><frame tileid="766" duration="200"/><frame tileid="765" duration="200"/></animation>
 </tile>
 <tile id="767">
  <properties><property name="minimap" type="color" value="#ffcda166"/></properties>
 </tile>
 <tile id="768">
  <properties><property name="minimap" type="color" value="#ffc99c63"/></properties>
 </tile>
 <tile id="769">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="771">
  <properties><property name="minimap" type="color" value="#ffcda166"/></properties>
 </tile>
 <tile id="772">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3073ac"/></properties>
 </tile>
 <tile id="773">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="773" duration="200"/><frame tileid="774" duration="200"/><frame tileid="775" duration="200"/><frame tileid="774" duration="200"/></animation>
 </tile>
 <tile id="776">
  <animation><frame tileid="776" duration="200"/><frame tileid="777" duration="200"/><frame tileid="778" duration="200"/><frame tileid="777" duration="200"/></animation>
 </tile>
 <tile id="779">
  <properties><property name="minimap" type="color" value="#ff60a750"/></properties>
 </tile>
 <tile id="780">
  <properties><property name="minimap" type="color" value="#ffcb9e64"/></properties>
 </tile>
 <tile id="781">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff668e54"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,16 16,8 16,16"/></object></objectgroup>
  <animation><frame tileid="781" duration="200"/><frame tileid="782" duration="200"/><frame tileid="782" duration="200"/><frame tileid="782" duration="200"/></animation>
 </tile>
 <tile id="783">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,4 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="783" duration="200"/><frame tileid="784" duration="200"/><frame tileid="785" duration="200"/><frame tileid="784" duration="200"/></animation>
 </tile>
 <tile id="786">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 16,12 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="786" duration="200"/><frame tileid="787" duration="200"/><frame tileid="788" duration="200"/><frame tileid="787" duration="200"/></animation>
 </tile>
 <tile id="790">
  <properties><property name="minimap" type="color" value="#ffcda166"/></properties>
 </tile>
 <tile id="791">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="793">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 12,0 16,0 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="793" duration="200"/><frame tileid="794" duration="200"/><frame tileid="795" duration="200"/><frame tileid="794" duration="200"/></animation>
 </tile>
 <tile id="797">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,8 12,0 16,0 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="797" duration="200"/><frame tileid="798" duration="200"/><frame tileid="799" duration="200"/><frame tileid="798" duration="200"/></animation>
 </tile>
 <tile id="801">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="802">
  <properties><property name="minimap" type="color" value="#ffcea267"/></properties>
 </tile>
 <tile id="804">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,12 16,4 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="804" duration="200"/><frame tileid="805" duration="200"/><frame tileid="806" duration="200"/><frame tileid="805" duration="200"/></animation>
 </tile>
 <tile id="807">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff2d6aa6"/></properties>
 </tile>
 <tile id="808">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 12,4 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="808" duration="200"/><frame tileid="809" duration="200"/><frame tileid="810" duration="200"/><frame tileid="809" duration="200"/></animation>
 </tile>
 <tile id="812">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="812" duration="200"/><frame tileid="813" duration="200"/><frame tileid="814" duration="200"/><frame tileid="813" duration="200"/></animation>
 </tile>
 <tile id="815">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,8 12,8 8,4"/></object></objectgroup>
  <animation><frame tileid="815" duration="200"/><frame tileid="816" duration="200"/><frame tileid="817" duration="200"/><frame tileid="816" duration="200"/></animation>
 </tile>
 <tile id="818">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <animation><frame tileid="818" duration="200"/><frame tileid="819" duration="200"/><frame tileid="820" duration="200"/><frame tileid="819" duration="200"/></animation>
 </tile>
 <tile id="821">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 8,8 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="821" duration="200"/><frame tileid="822" duration="200"/><frame tileid="823" duration="200"/><frame tileid="822" duration="200"/></animation>
 </tile>
 <tile id="825">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,0 16,0 16,16 12,16"/></object></objectgroup>
  <animation><frame tileid="825" duration="200"/><frame tileid="826" duration="200"/><frame tileid="827" duration="200"/><frame tileid="826" duration="200"/></animation>
 </tile>
 <tile id="828">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 8,8 0,8"/></object></objectgroup>
  <animation><frame tileid="828" duration="200"/><frame tileid="829" duration="200"/><frame tileid="830" duration="200"/><frame tileid="829" duration="200"/></animation>
 </tile>
 <tile id="831">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
  <animation><frame tileid="831" duration="200"/><frame tileid="832" duration="200"/><frame tileid="833" duration="200"/><frame tileid="832" duration="200"/></animation>
 </tile>
 <tile id="834">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 4,8 0,4"/></object></objectgroup>
  <animation><frame tileid="834" duration="200"/><frame tileid="835" duration="200"/><frame tileid="836" duration="200"/><frame tileid="835" duration="200"/></animation>
 </tile>
 <tile id="837">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="837" duration="200"/><frame tileid="838" duration="200"/><frame tileid="839" duration="200"/><frame tileid="838" duration="200"/></animation>
 </tile>
 <tile id="840">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,4 12,4"/></object></objectgroup>
  <animation><frame tileid="840" duration="200"/><frame tileid="841" duration="200"/><frame tileid="842" duration="200"/><frame tileid="841" duration="200"/></animation>
 </tile>
 <tile id="843">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 8,16 0,16"/></object></objectgroup>
  <animation><frame tileid="843" duration="200"/><frame tileid="844" duration="200"/><frame tileid="845" duration="200"/><frame tileid="844" duration="200"/></animation>
 </tile>
 <tile id="846">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,4 0,8"/></object></objectgroup>
  <animation><frame tileid="846" duration="200"/><frame tileid="847" duration="200"/><frame tileid="848" duration="200"/><frame tileid="847" duration="200"/></animation>
 </tile>
 <tile id="849">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,16 12,0 16,0 16,16"/></object></objectgroup>
  <animation><frame tileid="849" duration="200"/><frame tileid="850" duration="200"/><frame tileid="851" duration="200"/><frame tileid="850" duration="200"/></animation>
 </tile>
 <tile id="852">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 8,4 8,16 0,16"/></object></objectgroup>
  <animation><frame tileid="852" duration="200"/><frame tileid="853" duration="200"/><frame tileid="854" duration="200"/><frame tileid="853" duration="200"/></animation>
 </tile>
 <tile id="856">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 4,4 0,4"/></object></objectgroup>
  <animation><frame tileid="856" duration="200"/><frame tileid="857" duration="200"/><frame tileid="858" duration="200"/><frame tileid="857" duration="200"/></animation>
 </tile>
 <tile id="859">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="859" duration="200"/><frame tileid="860" duration="200"/><frame tileid="861" duration="200"/><frame tileid="860" duration="200"/></animation>
 </tile>
 <tile id="862">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="862" duration="200"/><frame tileid="863" duration="200"/><frame tileid="864" duration="200"/><frame tileid="863" duration="200"/></animation>
 </tile>
 <tile id="865">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16 8,16 0,8"/></object></objectgroup>
  <animation><frame tileid="865" duration="200"/><frame tileid="866" duration="200"/><frame tileid="867" duration="200"/><frame tileid="866" duration="200"/></animation>
 </tile>
 <tile id="868">
  <properties><property name="minimap" type="color" value="#ffd0a468"/></properties>
 </tile>
 <tile id="869">
  <properties><property name="minimap" type="color" value="#ffc0a888"/></properties>
 </tile>
 <tile id="870">
  <properties><property name="minimap" type="color" value="#ffaba49f"/></properties>
 </tile>
 <tile id="871">
  <properties><property name="minimap" type="color" value="#ffa3a9b5"/></properties>
 </tile>
 <tile id="872">
  <properties><property name="minimap" type="color" value="#ffaca5a0"/></properties>
 </tile>
 <tile id="873">
  <properties><property name="minimap" type="color" value="#ffb7a590"/></properties>
 </tile>
 <tile id="876">
  <properties><property name="minimap" type="color" value="#ffcb9d64"/></properties>
 </tile>
 <tile id="878">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="878" duration="200"/><frame tileid="879" duration="200"/><frame tileid="880" duration="200"/><frame tileid="879" duration="200"/></animation>
 </tile>
 <tile id="881">
  <properties><property name="minimap" type="color" value="#ffc99b63"/></properties>
 </tile>
 <tile id="882">
  <properties><property name="minimap" type="color" value="#ffbca384"/></properties>
 </tile>
 <tile id="883">
  <properties><property name="minimap" type="color" value="#ff9da5b4"/></properties>
 </tile>
 <tile id="884">
  <properties><property name="minimap" type="color" value="#ff9ba3b4"/></properties>
 </tile>
 <tile id="885">
  <properties><property name="minimap" type="color" value="#ff9da4b4"/></properties>
 </tile>
 <tile id="886">
  <properties><property name="minimap" type="color" value="#ffbaa387"/></properties>
 </tile>
 <tile id="887">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="888">
  <properties><property name="minimap" type="color" value="#ff60a750"/></properties>
 </tile>
 <tile id="889">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="890">
  <properties><property name="minimap" type="color" value="#ffcea166"/></properties>
 </tile>
 <tile id="891">
  <properties><property name="minimap" type="color" value="#ff966f50"/></properties>
  <animation><frame tileid="891" duration="200"/><frame tileid="892" duration="200"/><frame tileid="893" duration="200"/><frame tileid="892" duration="200"/></animation>
 </tile>
 <tile id="894">
  <properties><property name="minimap" type="color" value="#ff966f53"/></properties>
 </tile>
 <tile id="895">
  <properties><property name="minimap" type="color" value="#ff956e53"/></properties>
 </tile>
 <tile id="896">
  <properties><property name="minimap" type="color" value="#ff956f53"/></properties>
 </tile>
 <tile id="897">
  <properties><property name="minimap" type="color" value="#ff946e52"/></properties>
 </tile>
 <tile id="898">
  <properties><property name="minimap" type="color" value="#ff977051"/></properties>
  <animation><frame tileid="898" duration="200"/><frame tileid="899" duration="200"/><frame tileid="900" duration="200"/><frame tileid="899" duration="200"/></animation>
 </tile>
 <tile id="901">
  <properties><property name="minimap" type="color" value="#ff966f50"/></properties>
  <animation><frame tileid="901" duration="200"/><frame tileid="902" duration="200"/><frame tileid="903" duration="200"/><frame tileid="902" duration="200"/></animation>
 </tile>
 <tile id="904">
  <properties><property name="minimap" type="color" value="#ff987151"/></properties>
  <animation><frame tileid="904" duration="200"/><frame tileid="905" duration="200"/><frame tileid="906" duration="200"/><frame tileid="905" duration="200"/></animation>
 </tile>
 <tile id="907">
  <properties><property name="minimap" type="color" value="#ffa8a6a7"/></properties>
 </tile>
 <tile id="908">
  <properties><property name="minimap" type="color" value="#ffa0a8b6"/></properties>
 </tile>
 <tile id="909">
  <properties><property name="minimap" type="color" value="#ffa0a7b6"/></properties>
 </tile>
 <tile id="910">
  <properties><property name="minimap" type="color" value="#ffa8a6a8"/></properties>
 </tile>
 <tile id="912">
  <properties><property name="minimap" type="color" value="#ff966a4c"/></properties>
 </tile>
 <tile id="913">
  <properties><property name="minimap" type="color" value="#ff9a6e4e"/></properties>
 </tile>
 <tile id="914">
  <properties><property name="minimap" type="color" value="#ff9a6d4d"/></properties>
 </tile>
 <tile id="915">
  <properties><property name="minimap" type="color" value="#ff9a6d4d"/></properties>
 </tile>
 <tile id="916">
  <properties><property name="minimap" type="color" value="#ff9a6e4e"/></properties>
 </tile>
 <tile id="917">
  <properties><property name="minimap" type="color" value="#ff996d4d"/></properties>
 </tile>
 <tile id="918">
  <properties><property name="minimap" type="color" value="#ffb19d88"/></properties>
 </tile>
 <tile id="919">
  <properties><property name="minimap" type="color" value="#ff9da5b4"/></properties>
 </tile>
 <tile id="920">
  <properties><property name="minimap" type="color" value="#ffb39f8a"/></properties>
 </tile>
 <tile id="921">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="921" duration="200"/><frame tileid="922" duration="200"/><frame tileid="923" duration="200"/><frame tileid="922" duration="200"/></animation>
 </tile>
 <tile id="924">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff33709f"/></properties>
 </tile>
 <tile id="925">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3271a2"/></properties>
 </tile>
 <tile id="926">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3172a3"/></properties>
 </tile>
 <tile id="927">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff33709f"/></properties>
 </tile>
 <tile id="928">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="928" duration="200"/><frame tileid="929" duration="200"/><frame tileid="930" duration="200"/><frame tileid="929" duration="200"/></animation>
 </tile>
 <tile id="931">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="931" duration="200"/><frame tileid="932" duration="200"/><frame tileid="933" duration="200"/><frame tileid="932" duration="200"/></animation>
 </tile>
 <tile id="934">
  <properties><property name="minimap" type="color" value="#ffb8a287"/></properties>
 </tile>
 <tile id="935">
  <properties><property name="minimap" type="color" value="#ffa9a5a5"/></properties>
 </tile>
 <tile id="936">
  <properties><property name="minimap" type="color" value="#ffa0a7b6"/></properties>
 </tile>
 <tile id="937">
  <properties><property name="minimap" type="color" value="#ffa8a4a4"/></properties>
 </tile>
 <tile id="938">
  <properties><property name="minimap" type="color" value="#ffaf9b88"/></properties>
 </tile>
 <tile id="940">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,8"/></object></objectgroup>
  <animation><frame tileid="940" duration="200"/><frame tileid="941" duration="200"/><frame tileid="942" duration="200"/><frame tileid="941" duration="200"/></animation>
 </tile>
 <tile id="943">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,8 8,0 16,0 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="943" duration="200"/><frame tileid="944" duration="200"/><frame tileid="945" duration="200"/><frame tileid="944" duration="200"/></animation>
 </tile>
 <tile id="946">
  <properties><property name="minimap" type="color" value="#ffcb9f66"/></properties>
 </tile>
 <tile id="947">
  <properties><property name="minimap" type="color" value="#ffc99e66"/></properties>
 </tile>
 <tile id="948">
  <properties><property name="minimap" type="color" value="#ffcb9f66"/></properties>
 </tile>
 <tile id="949">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 4,0 16,8 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="949" duration="200"/><frame tileid="950" duration="200"/><frame tileid="951" duration="200"/><frame tileid="950" duration="200"/></animation>
 </tile>
 <tile id="952">
  <properties><property name="minimap" type="color" value="#ff785e43"/></properties>
 </tile>
 <tile id="953">
  <properties><property name="minimap" type="color" value="#ffcda066"/></properties>
 </tile>
 <tile id="954">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,12 16,4 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="954" duration="200"/><frame tileid="955" duration="200"/><frame tileid="956" duration="200"/><frame tileid="955" duration="200"/></animation>
 </tile>
 <tile id="957">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,4 16,4 16,16 0,16"/></object></objectgroup>
  <animation><frame tileid="957" duration="200"/><frame tileid="958" duration="200"/><frame tileid="959" duration="200"/><frame tileid="958" duration="200"/></animation>
 </tile>
 <tile id="960">
  <properties><property name="minimap" type="color" value="#ff86533f"/></properties>
 </tile>
 <tile id="961">
  <properties><property name="minimap" type="color" value="#ffcc9f65"/></properties>
 </tile>
 <tile id="962">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="8,0 16,0 16,16 8,16"/></object></objectgroup>
  <animation><frame tileid="962" duration="200"/><frame tileid="963" duration="200"/><frame tileid="964" duration="200"/><frame tileid="963" duration="200"/></animation>
 </tile>
 <tile id="965">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 8,0 8,4 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="965" duration="200"/><frame tileid="966" duration="200"/><frame tileid="967" duration="200"/><frame tileid="966" duration="200"/></animation>
 </tile>
 <tile id="968">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="12,0 16,0 16,4 12,4"/></object></objectgroup>
  <animation><frame tileid="968" duration="200"/><frame tileid="969" duration="200"/><frame tileid="970" duration="200"/><frame tileid="969" duration="200"/></animation>
 </tile>
 <tile id="971">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup>
  <animation><frame tileid="971" duration="200"/><frame tileid="972" duration="200"/><frame tileid="973" duration="200"/><frame tileid="972" duration="200"/></animation>
 </tile>
 <tile id="974">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup>
  <animation><frame tileid="974" duration="200"/><frame tileid="975" duration="200"/><frame tileid="976" duration="200"/><frame tileid="975" duration="200"/></animation>
 </tile>
 <tile id="978">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 12,8 0,4"/></object></objectgroup>
  <animation><frame tileid="978" duration="200"/><frame tileid="979" duration="200"/><frame tileid="980" duration="200"/><frame tileid="979" duration="200"/></animation>
 </tile>
 <tile id="981">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16 8,16 0,8"/></object></objectgroup>
  <animation><frame tileid="981" duration="200"/><frame tileid="982" duration="200"/><frame tileid="983" duration="200"/><frame tileid="982" duration="200"/></animation>
 </tile>
 <tile id="984">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,8 0,8"/></object></objectgroup>
  <animation><frame tileid="984" duration="200"/><frame tileid="985" duration="200"/><frame tileid="986" duration="200"/><frame tileid="985" duration="200"/></animation>
 </tile>
 <tile id="987">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
  <animation><frame tileid="987" duration="200"/><frame tileid="988" duration="200"/><frame tileid="989" duration="200"/><frame tileid="988" duration="200"/></animation>
 </tile>
 <tile id="990">
  <animation><frame tileid="990" duration="200"/><frame tileid="991" duration="200"/><frame tileid="991" duration="200"/><frame tileid="991" duration="200"/></animation>
 </tile>
 <tile id="992">
  <properties><property name="channel" value="water"/><property name="minimap" type="color" value="#ff3583b8"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup>
  <animation><frame tileid="992" duration="200"/><frame tileid="993" duration="200"/><frame tileid="994" duration="200"/><frame tileid="993" duration="200"/></animation>
 </tile>
 <tile id="995">
  <properties><property name="minimap" type="color" value="#ffcda066"/></properties>
 </tile>
 <tile id="996" type="bush">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff5d864e"/></properties>
 </tile>
 <tile id="997" type="stump">
 </tile>
 <tile id="998">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff63647f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="5" width="12" height="11"/></objectgroup>
 </tile>
 <tile id="999">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff7d5c4f"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="5" width="12" height="11"/></objectgroup>
 </tile>
 <tile id="1000">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff775b4e"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="5" width="12" height="11"/></objectgroup>
 </tile>
 <tile id="1001">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ffaf7c4d"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="5" width="12" height="11"/></objectgroup>
 </tile>
 <tile id="1002">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff865f49"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="5" width="12" height="11"/></objectgroup>
 </tile>
 <tile id="1003">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff815a45"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="5" y="6" width="11" height="10"/></objectgroup>
 </tile>
 <tile id="1004">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff815a45"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="6" width="16" height="10"/></objectgroup>
 </tile>
 <tile id="1005">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff815a45"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="6" width="11" height="10"/></objectgroup>
 </tile>
 <tile id="1006">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff805844"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="5" y="0" width="6" height="16"/></objectgroup>
 </tile>
 <tile id="1007">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff805944"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="5" y="0" width="11" height="16"/></objectgroup>
 </tile>
 <tile id="1008">
  <properties><property name="channel" value="wall"/><property name="minimap" type="color" value="#ff805944"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="11" height="16"/></objectgroup>
 </tile>
</tileset>
