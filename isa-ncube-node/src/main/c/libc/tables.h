// Written by tables.py.
#pragma once

#include "real.h"

enum { EXP_STEP_BITS = 5, EXP_STEPS = 32, LOG_STEPS = 64, LOG_FIRST = 48, ANGLE_STEPS = 32, TANGENT_STEPS = 16 };

// The head has 37 bits, so that its multiples are exact.
#define LN2_HEAD 0x1.62e42fefa0000p-1
#define LN2_TAIL 0x1.cf79abc9e3b3ap-40

static const Sum LOG2_E = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const Sum LOG10_E = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
static const Sum HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
// The first three have 33 bits.
static const double HALF_PI_PARTS[] = {
    0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e000000p-69, 0x1.b839a252049c0p-104,
};

// 2^(i / 32)
static const Sum EXP_TABLE[] = {
    {0x1.0000000000000p+0, 0x0.0p+0}, {0x1.059b0d3158574p+0, 0x1.d73e2a475b465p-55},
    {0x1.0b5586cf9890fp+0, 0x1.8a62e4adc610bp-54}, {0x1.11301d0125b51p+0, -0x1.6c51039449b3ap-54},
    {0x1.172b83c7d517bp+0, -0x1.19041b9d78a76p-55}, {0x1.1d4873168b9aap+0, 0x1.e016e00a2643cp-54},
    {0x1.2387a6e756238p+0, 0x1.9b07eb6c70573p-54}, {0x1.29e9df51fdee1p+0, 0x1.612e8afad1255p-55},
    {0x1.306fe0a31b715p+0, 0x1.6f46ad23182e4p-55}, {0x1.371a7373aa9cbp+0, -0x1.63aeabf42eae2p-54},
    {0x1.3dea64c123422p+0, 0x1.ada0911f09ebcp-55}, {0x1.44e086061892dp+0, 0x1.89b7a04ef80d0p-59},
    {0x1.4bfdad5362a27p+0, 0x1.d4397afec42e2p-56}, {0x1.5342b569d4f82p+0, -0x1.07abe1db13cadp-55},
    {0x1.5ab07dd485429p+0, 0x1.6324c054647adp-54}, {0x1.6247eb03a5585p+0, -0x1.383c17e40b497p-54},
    {0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54}, {0x1.71f75e8ec5f74p+0, -0x1.16e4786887a99p-55},
    {0x1.7a11473eb0187p+0, -0x1.41577ee04992fp-55}, {0x1.82589994cce13p+0, -0x1.d4c1dd41532d8p-54},
    {0x1.8ace5422aa0dbp+0, 0x1.6e9f156864b27p-54}, {0x1.93737b0cdc5e5p+0, -0x1.75fc781b57ebcp-57},
    {0x1.9c49182a3f090p+0, 0x1.c7c46b071f2bep-56}, {0x1.a5503b23e255dp+0, -0x1.d2f6edb8d41e1p-54},
    {0x1.ae89f995ad3adp+0, 0x1.7a1cd345dcc81p-54}, {0x1.b7f76f2fb5e47p+0, -0x1.5584f7e54ac3bp-56},
    {0x1.c199bdd85529cp+0, 0x1.11065895048ddp-55}, {0x1.cb720dcef9069p+0, 0x1.503cbd1e949dbp-56},
    {0x1.d5818dcfba487p+0, 0x1.2ed02d75b3707p-55}, {0x1.dfc97337b9b5fp+0, -0x1.1a5cd4f184b5cp-54},
    {0x1.ea4afa2a490dap+0, -0x1.e9c23179c2893p-54}, {0x1.f50765b6e4540p+0, 0x1.9d3e12dd8a18bp-54},
};

// ln ((48 + i) / 64), with heads cut as LN2_HEAD is
static const Sum LOG_TABLE[] = {
    {-0x1.2696211340000p-2, -0x1.b724f077d6ecfp-39}, {-0x1.1178e82280000p-2, 0x1.b8421cc74be04p-42},
    {-0x1.f991c6cb40000p-3, 0x1.321a099af9906p-41}, {-0x1.d1037f2640000p-3, -0x1.5e7b5818a4909p-39},
    {-0x1.a93ed3c8c0000p-3, 0x1.261c90d415886p-39}, {-0x1.823c165500000p-3, -0x1.a3c1bb734c63dp-39},
    {-0x1.5bf406b540000p-3, -0x1.ed8fdc149767ep-42}, {-0x1.365fcb0140000p-3, -0x1.90162fa8234b7p-39},
    {-0x1.1178e82280000p-3, 0x1.b8421cc74be04p-43}, {-0x1.da72763880000p-4, 0x1.dcaed7fc0b1d2p-39},
    {-0x1.9335e5d580000p-4, -0x1.4988ae1d5ea3fp-40}, {-0x1.4d3115d200000p-4, -0x1.fab1769f42c78p-42},
    {-0x1.08598b5a00000p-4, 0x1.c5f9775c02641p-40}, {-0x1.894aa14a00000p-5, 0x1.32f32ba0b44d0p-43},
    {-0x1.0415d89e00000p-5, -0x1.d1111c05cf1d7p-39}, {-0x1.0205658a00000p-6, 0x1.94f716c1b8bdfp-39},
    {0x0.0p+0, 0x0.0p+0}, {0x1.fc0a8b1000000p-7, -0x1.fe0e183092c59p-42},
    {0x1.f829b0e800000p-6, -0x1.f33fecc1c0fb1p-40}, {0x1.77458f6300000p-5, 0x1.6e7e231a7950fp-40},
    {0x1.f0a30c0100000p-5, 0x1.62a6617cc9717p-41}, {0x1.341d796180000p-4, 0x1.e8e8494cc1bb1p-39},
    {0x1.6f0d28ae80000p-4, -0x1.4a5a320db3231p-39}, {0x1.a926d3a480000p-4, 0x1.6ab1b285e9155p-39},
    {0x1.e27076e280000p-4, 0x1.7972f4f543fffp-39}, {0x1.0d77e7cd00000p-3, 0x1.1cb2cd2ee2f48p-40},
    {0x1.29552f8200000p-3, -0x1.5b967f4471dfcp-44}, {0x1.44d2b6ccc0000p-3, -0x1.05c330584d5e1p-40},
    {0x1.5ff3070a80000p-3, -0x1.b0b0de3077d7ep-41}, {0x1.7ab8902100000p-3, 0x1.b21237c6d65adp-40},
    {0x1.9525a9cf40000p-3, 0x1.5ad1d904c1d4ep-41}, {0x1.af3c94e800000p-3, 0x1.7fe5b19cc0327p-40},
    {0x1.c8ff7c79c0000p-3, -0x1.65de53da27e11p-39}, {0x1.e27076e2c0000p-3, -0x1.0d1a161578002p-39},
    {0x1.fb9186d600000p-3, -0x1.c1d572aab993dp-39}, {0x1.0a324e2740000p-2, -0x1.bc728230217fap-40},
    {0x1.1675cabac0000p-2, -0x1.67c7f18ce0aa4p-40}, {0x1.22941fbd00000p-2, -0x1.0d34bb7af584bp-39},
    {0x1.2e8e2bae20000p-2, -0x1.c59ec7a66dcafp-39}, {0x1.3a64c556a0000p-2, -0x1.742c71a194651p-39},
    {0x1.4618bc21c0000p-2, 0x1.7b09f42decdedp-40}, {0x1.51aad872e0000p-2, -0x1.f4bd8db0a7cc1p-44},
    {0x1.5d1bdbf580000p-2, 0x1.394a11b1c1ee4p-43}, {0x1.686c81e9c0000p-2, -0x1.d6a2777a83dfdp-39},
    {0x1.739d7f6bc0000p-2, -0x1.7fcb18ed9d603p-41}, {0x1.7eaf83b820000p-2, 0x1.5f86c9674bcf7p-39},
    {0x1.89a3386c20000p-2, -0x1.7b4a94b1cefdep-39}, {0x1.947941c220000p-2, -0x1.d20a8b6645d70p-39},
    {0x1.9f323ecc00000p-2, -0x1.9ed03525ca264p-40},
};

// sin (i / 32)
static const Sum SINE_TABLE[] = {
    {0x0.0p+0, 0x0.0p+0}, {0x1.ffeaaaeeee86fp-6, -0x1.cd406fb224ae2p-60},
    {0x1.ffaaaeeed4edbp-5, -0x1.2d16d32684b69p-59}, {0x1.7f701032550e4p-4, 0x1.afc2d1800501ap-60},
    {0x1.feaaeee86ee36p-4, -0x1.afcb2bcc6f03bp-59}, {0x1.3eb312c5d66cbp-3, 0x1.47d666b66cb91p-57},
    {0x1.7dc102fbaf2b5p-3, 0x1.5ab50e23c97c3p-59}, {0x1.bc6f84edc6199p-3, 0x1.9c1a56a7b0cabp-57},
    {0x1.faaeed4f31577p-3, -0x1.15d88508e32b8p-57}, {0x1.1c37d64c6b876p-2, 0x1.46076fe0dcff4p-56},
    {0x1.3ad129769d3d8p-2, 0x1.03d550487839ap-63}, {0x1.591bc9fa2f597p-2, 0x1.7c74bac3fe0cbp-57},
    {0x1.7710255764214p-2, -0x1.6ead7314bb6cep-57}, {0x1.94a6be9f546c5p-2, -0x1.69ce13e683f58p-56},
    {0x1.b1d8305321617p-2, -0x1.ae242cb99f519p-56}, {0x1.ce9d2e3d4a51fp-2, -0x1.2fc8a12dae298p-57},
    {0x1.eaee8744b05f0p-2, -0x1.789b43c9b027dp-58}, {0x1.0362939c69955p-1, -0x1.2d8cd78397b01p-55},
    {0x1.110d0c4b69c3bp-1, 0x1.d918998809981p-55}, {0x1.1e7343236574cp-1, 0x1.22a3fa4f41d5ap-56},
    {0x1.2b91dea88421ep-1, -0x1.fa371db216ab0p-55}, {0x1.386597456282bp-1, -0x1.10fada93b07a8p-56},
    {0x1.44eb381cf386bp-1, -0x1.3ed6c1e6a5505p-55}, {0x1.511f9fd7b351cp-1, -0x1.5c0e861c48831p-55},
    {0x1.5cffc16bf8f0dp-1, 0x1.96cb370eb578ap-55}, {0x1.6888a4e134b2fp-1, -0x1.6b7d37644d5e6p-55},
};

// cos (i / 32)
static const Sum COSINE_TABLE[] = {
    {0x1.0000000000000p+0, 0x0.0p+0}, {0x1.ffc00155527d3p-1, -0x1.3b54492d89b5bp-55},
    {0x1.ff0015549f4d3p-1, 0x1.328387b99426fp-55}, {0x1.fdc06bf7e6b9bp-1, 0x1.31902b535f8dbp-55},
    {0x1.fc015527d5bd3p-1, 0x1.b68f35094efb8p-55}, {0x1.f9c340a7cc428p-1, 0x1.c5b6b063b7462p-55},
    {0x1.f706bdf9ece1cp-1, -0x1.698c80c36dcb4p-55}, {0x1.f3cc7c3b3d16ep-1, -0x1.21a3ad28a3494p-57},
    {0x1.f01549f7deea1p-1, 0x1.d3c1e99e5cafdp-55}, {0x1.ebe214f76efa8p-1, -0x1.02f9f12ba543ep-55},
    {0x1.e733ea0193d40p-1, -0x1.6428b3546ce13p-55}, {0x1.e20bf49acd6c1p-1, -0x1.660aec7ef636bp-58},
    {0x1.dc6b7eb995912p-1, 0x1.4b364776dcd35p-58}, {0x1.d653f073e4040p-1, -0x1.76236434bec37p-55},
    {0x1.cfc6cfa52ad9fp-1, 0x1.8b5b5508f2a0dp-55}, {0x1.c8c5bf8ce1a84p-1, 0x1.ab3d1a1590123p-56},
    {0x1.c1528065b7d50p-1, -0x1.892111312e828p-55}, {0x1.b96eeef58840ep-1, 0x1.45a3cc78fade0p-58},
    {0x1.b11d04162a4c6p-1, 0x1.1dd561efbc0c2p-56}, {0x1.a85ed4373e02dp-1, 0x1.9be06385ec792p-57},
    {0x1.9f368ed912f85p-1, -0x1.1d200c5791606p-55}, {0x1.95a67e00cb1fdp-1, -0x1.0befda21f862dp-55},
    {0x1.8bb105a5dc900p-1, 0x1.863e03e9474c1p-55}, {0x1.8158a31916d5dp-1, -0x1.de8b90b8228dep-57},
    {0x1.769fec655211fp-1, -0x1.827d5cf8c68c5p-57}, {0x1.6b898fa9efb5dp-1, 0x1.15ac786ccf4b2p-56},
};

// atan (i / 16)
static const Sum ARC_TANGENT_TABLE[] = {
    {0x0.0p+0, 0x0.0p+0}, {0x1.ff55bb72cfdeap-5, -0x1.c934d86d23f1dp-60},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59}, {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57}, {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56}, {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56}, {0x1.0657e94db30d0p-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58}, {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56}, {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56}, {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};
