xof 0303txt 0032
Material red { 1;0;0;1;; TextureFilename { "a,b.png"; } }
Frame f { Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; // {
MeshMaterialList { 1; 1; 0;; {red} } } }
