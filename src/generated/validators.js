// Generated from schemas/ by `npm run bundle`.
"use strict";
export const masterSchema = validate187;
const schema7 = {"type":"object","required":["image","model","model-prefix","precision","framework","runner","multinode"],"additionalProperties":false,"properties":{"image":{"$ref":"#/definitions/text"},"model":{"$ref":"#/definitions/text"},"model-prefix":{"$ref":"#/definitions/text"},"precision":{"$ref":"#/definitions/text"},"framework":{"$ref":"#/definitions/text"},"runner":{"$ref":"#/definitions/text"},"multinode":{"type":"boolean"},"disagg":{"type":"boolean"},"router":{"$ref":"#/definitions/router"},"kv-p2p-transfer":{"$ref":"#/definitions/kv-p2p-transfer"},"srt-recipe-dir":{"$ref":"#/definitions/text"},"scenarios":{"type":"object","additionalProperties":false,"properties":{"fixed-seq-len":{"type":"array","items":{"$ref":"#/definitions/fixed-scenario"}},"agentic-coding":{"type":"array","items":{"$ref":"#/definitions/agentic-scenario"}},"video-generation":{"type":"array","items":{"$ref":"#/definitions/video-scenario"}}}},"seq-len-configs":{"type":"array","items":{"$ref":"#/definitions/fixed-scenario"}}},"allOf":[{"if":{"required":["multinode"],"properties":{"multinode":{"const":false}}},"then":{"properties":{"seq-len-configs":{"type":"array","items":{"type":"object","properties":{"search-space":{"type":"array","items":{"$ref":"#/definitions/single-node-row"}}}}},"scenarios":{"type":"object","properties":{"fixed-seq-len":{"type":"array","items":{"type":"object","properties":{"search-space":{"type":"array","items":{"$ref":"#/definitions/single-node-row"}}}}},"agentic-coding":{"type":"array","items":{"type":"object","properties":{"search-space":{"type":"array","items":{"$ref":"#/definitions/agentic-row"}}}}}}}}}},{"if":{"required":["multinode"],"properties":{"multinode":{"const":true}}},"then":{"properties":{"seq-len-configs":{"type":"array","items":{"type":"object","properties":{"search-space":{"type":"array","items":{"$ref":"#/definitions/multi-node-row"}}}}},"scenarios":{"type":"object","properties":{"fixed-seq-len":{"type":"array","items":{"type":"object","properties":{"search-space":{"type":"array","items":{"$ref":"#/definitions/multi-node-row"}}}}},"agentic-coding":{"type":"array","items":{"type":"object","properties":{"search-space":{"type":"array","items":{"$ref":"#/definitions/multi-node-agentic-row"}}}}}}}}}}]};
const schema8 = {"type":"object","required":["tp"],"additionalProperties":false,"properties":{"tp":{"$ref":"#/definitions/tp"},"pp":{"$ref":"#/definitions/pp"},"dcp-size":{"$ref":"#/definitions/dcp-size"},"pcp-size":{"$ref":"#/definitions/pcp-size"},"ep":{"$ref":"#/definitions/ep"},"dp-attn":{"$ref":"#/definitions/dp-attn"},"conc-list":{"$ref":"#/definitions/conc-list"},"conc-start":{"$ref":"#/definitions/conc-start"},"conc-end":{"$ref":"#/definitions/conc-end"},"spec-decoding":{"$ref":"#/definitions/spec-decoding"},"router":{"$ref":"#/definitions/router"},"srt-recipe":{"$ref":"#/definitions/srt-recipe"},"eval-srt-recipe":{"$ref":"#/definitions/eval-srt-recipe"},"power":{"$ref":"#/definitions/power"},"cpu-power":{"$ref":"#/definitions/flag"},"require-power":{"$ref":"#/definitions/flag"},"gpus-per-worker":{"$ref":"#/definitions/gpus-per-worker"}}};
const func2 = Object.prototype.hasOwnProperty;
const schema9 = {"type":"integer","minimum":1,"maximum":2147483647};

function validate24(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate24.errors = vErrors;
return errors === 0;
}


function validate26(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate26.errors = vErrors;
return errors === 0;
}


function validate28(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate28.errors = vErrors;
return errors === 0;
}


function validate30(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate30.errors = vErrors;
return errors === 0;
}


function validate32(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate32.errors = vErrors;
return errors === 0;
}

const schema14 = {"type":"boolean"};

function validate34(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data !== "boolean"){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "boolean"},schema:schema14.type,parentSchema:schema14,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
validate34.errors = vErrors;
return errors === 0;
}

const schema15 = {"type":"array","minItems":1,"items":{"$ref":"#/definitions/count"}};

function validate37(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate37.errors = vErrors;
return errors === 0;
}


function validate36(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(Array.isArray(data)){
if(data.length < 1){
const err0 = {instancePath,schemaPath:"#/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema15,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
const len0 = data.length;
for(let i0=0; i0<len0; i0++){
if(!(validate37(data[i0], {instancePath:instancePath+"/" + i0,parentData:data,parentDataProperty:i0,rootData}))){
vErrors = vErrors === null ? validate37.errors : vErrors.concat(validate37.errors);
errors = vErrors.length;
}
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "array"},schema:schema15.type,parentSchema:schema15,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate36.errors = vErrors;
return errors === 0;
}


function validate40(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate40.errors = vErrors;
return errors === 0;
}


function validate42(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate42.errors = vErrors;
return errors === 0;
}

const schema19 = {"type":"string","enum":["none","mtp","draft_model"]};

function validate44(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data !== "string"){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema19.type,parentSchema:schema19,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(!(((data === "none") || (data === "mtp")) || (data === "draft_model"))){
const err1 = {instancePath,schemaPath:"#/enum",keyword:"enum",params:{allowedValues: schema19.enum},schema:schema19.enum,parentSchema:schema19,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate44.errors = vErrors;
return errors === 0;
}

const schema20 = {"type":"object","required":["name","version"],"additionalProperties":false,"properties":{"name":{"$ref":"#/definitions/text"},"version":{"$ref":"#/definitions/version"}}};
const schema21 = {"type":"string","pattern":"\\S"};
const pattern1 = new RegExp("\\S", "u");

function validate47(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema21.type,parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate47.errors = vErrors;
return errors === 0;
}

const schema22 = {"description":"Non-empty text that does not start with image:","type":"string","pattern":"^(?!image:)\\s*\\S"};
const pattern2 = new RegExp("^(?!image:)\\s*\\S", "u");

function validate49(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern2.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "^(?!image:)\\s*\\S"},schema:"^(?!image:)\\s*\\S",parentSchema:schema22,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema22.type,parentSchema:schema22,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate49.errors = vErrors;
return errors === 0;
}


function validate46(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.name === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "name"},schema:schema20.required,parentSchema:schema20,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data.version === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "version"},schema:schema20.required,parentSchema:schema20,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
for(const key0 in data){
if(!((key0 === "name") || (key0 === "version"))){
const err2 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema20,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.name !== undefined){
if(!(validate47(data.name, {instancePath:instancePath+"/name",parentData:data,parentDataProperty:"name",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.version !== undefined){
if(!(validate49(data.version, {instancePath:instancePath+"/version",parentData:data,parentDataProperty:"version",rootData}))){
vErrors = vErrors === null ? validate49.errors : vErrors.concat(validate49.errors);
errors = vErrors.length;
}
}
}
else {
const err3 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema20.type,parentSchema:schema20,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
validate46.errors = vErrors;
return errors === 0;
}


function validate52(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema21.type,parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate52.errors = vErrors;
return errors === 0;
}


function validate54(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema21.type,parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate54.errors = vErrors;
return errors === 0;
}

const schema25 = {};

function validate56(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
validate56.errors = null;
return true;
}

const schema26 = {"type":"boolean"};

function validate58(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data !== "boolean"){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "boolean"},schema:schema26.type,parentSchema:schema26,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
validate58.errors = vErrors;
return errors === 0;
}


function validate61(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate61.errors = vErrors;
return errors === 0;
}


function validate23(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.tp === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "tp"},schema:schema8.required,parentSchema:schema8,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 in data){
if(!(func2.call(schema8.properties, key0))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema8,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.tp !== undefined){
if(!(validate24(data.tp, {instancePath:instancePath+"/tp",parentData:data,parentDataProperty:"tp",rootData}))){
vErrors = vErrors === null ? validate24.errors : vErrors.concat(validate24.errors);
errors = vErrors.length;
}
}
if(data.pp !== undefined){
if(!(validate26(data.pp, {instancePath:instancePath+"/pp",parentData:data,parentDataProperty:"pp",rootData}))){
vErrors = vErrors === null ? validate26.errors : vErrors.concat(validate26.errors);
errors = vErrors.length;
}
}
if(data["dcp-size"] !== undefined){
if(!(validate28(data["dcp-size"], {instancePath:instancePath+"/dcp-size",parentData:data,parentDataProperty:"dcp-size",rootData}))){
vErrors = vErrors === null ? validate28.errors : vErrors.concat(validate28.errors);
errors = vErrors.length;
}
}
if(data["pcp-size"] !== undefined){
if(!(validate30(data["pcp-size"], {instancePath:instancePath+"/pcp-size",parentData:data,parentDataProperty:"pcp-size",rootData}))){
vErrors = vErrors === null ? validate30.errors : vErrors.concat(validate30.errors);
errors = vErrors.length;
}
}
if(data.ep !== undefined){
if(!(validate32(data.ep, {instancePath:instancePath+"/ep",parentData:data,parentDataProperty:"ep",rootData}))){
vErrors = vErrors === null ? validate32.errors : vErrors.concat(validate32.errors);
errors = vErrors.length;
}
}
if(data["dp-attn"] !== undefined){
if(!(validate34(data["dp-attn"], {instancePath:instancePath+"/dp-attn",parentData:data,parentDataProperty:"dp-attn",rootData}))){
vErrors = vErrors === null ? validate34.errors : vErrors.concat(validate34.errors);
errors = vErrors.length;
}
}
if(data["conc-list"] !== undefined){
if(!(validate36(data["conc-list"], {instancePath:instancePath+"/conc-list",parentData:data,parentDataProperty:"conc-list",rootData}))){
vErrors = vErrors === null ? validate36.errors : vErrors.concat(validate36.errors);
errors = vErrors.length;
}
}
if(data["conc-start"] !== undefined){
if(!(validate40(data["conc-start"], {instancePath:instancePath+"/conc-start",parentData:data,parentDataProperty:"conc-start",rootData}))){
vErrors = vErrors === null ? validate40.errors : vErrors.concat(validate40.errors);
errors = vErrors.length;
}
}
if(data["conc-end"] !== undefined){
if(!(validate42(data["conc-end"], {instancePath:instancePath+"/conc-end",parentData:data,parentDataProperty:"conc-end",rootData}))){
vErrors = vErrors === null ? validate42.errors : vErrors.concat(validate42.errors);
errors = vErrors.length;
}
}
if(data["spec-decoding"] !== undefined){
if(!(validate44(data["spec-decoding"], {instancePath:instancePath+"/spec-decoding",parentData:data,parentDataProperty:"spec-decoding",rootData}))){
vErrors = vErrors === null ? validate44.errors : vErrors.concat(validate44.errors);
errors = vErrors.length;
}
}
if(data.router !== undefined){
if(!(validate46(data.router, {instancePath:instancePath+"/router",parentData:data,parentDataProperty:"router",rootData}))){
vErrors = vErrors === null ? validate46.errors : vErrors.concat(validate46.errors);
errors = vErrors.length;
}
}
if(data["srt-recipe"] !== undefined){
if(!(validate52(data["srt-recipe"], {instancePath:instancePath+"/srt-recipe",parentData:data,parentDataProperty:"srt-recipe",rootData}))){
vErrors = vErrors === null ? validate52.errors : vErrors.concat(validate52.errors);
errors = vErrors.length;
}
}
if(data["eval-srt-recipe"] !== undefined){
if(!(validate54(data["eval-srt-recipe"], {instancePath:instancePath+"/eval-srt-recipe",parentData:data,parentDataProperty:"eval-srt-recipe",rootData}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
}
if(data.power !== undefined){
if(!(validate56(data.power, {instancePath:instancePath+"/power",parentData:data,parentDataProperty:"power",rootData}))){
vErrors = vErrors === null ? validate56.errors : vErrors.concat(validate56.errors);
errors = vErrors.length;
}
}
if(data["cpu-power"] !== undefined){
if(!(validate58(data["cpu-power"], {instancePath:instancePath+"/cpu-power",parentData:data,parentDataProperty:"cpu-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["require-power"] !== undefined){
if(!(validate58(data["require-power"], {instancePath:instancePath+"/require-power",parentData:data,parentDataProperty:"require-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["gpus-per-worker"] !== undefined){
if(!(validate61(data["gpus-per-worker"], {instancePath:instancePath+"/gpus-per-worker",parentData:data,parentDataProperty:"gpus-per-worker",rootData}))){
vErrors = vErrors === null ? validate61.errors : vErrors.concat(validate61.errors);
errors = vErrors.length;
}
}
}
else {
const err2 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema8.type,parentSchema:schema8,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
validate23.errors = vErrors;
return errors === 0;
}

const schema28 = {"type":"object","required":["tp","kv-offloading"],"additionalProperties":false,"properties":{"tp":{"$ref":"#/definitions/tp"},"pp":{"$ref":"#/definitions/pp"},"dcp-size":{"$ref":"#/definitions/dcp-size"},"pcp-size":{"$ref":"#/definitions/pcp-size"},"ep":{"$ref":"#/definitions/ep"},"dp-attn":{"$ref":"#/definitions/dp-attn"},"kv-offloading":{"$ref":"#/definitions/kv-offloading"},"kv-offload-backend":{"$ref":"#/definitions/kv-offload-backend"},"conc-list":{"$ref":"#/definitions/conc-list"},"conc-start":{"$ref":"#/definitions/conc-start"},"conc-end":{"$ref":"#/definitions/conc-end"},"spec-decoding":{"$ref":"#/definitions/spec-decoding"},"router":{"$ref":"#/definitions/router"},"srt-recipe":{"$ref":"#/definitions/srt-recipe"},"eval-srt-recipe":{"$ref":"#/definitions/eval-srt-recipe"},"power":{"$ref":"#/definitions/power"},"cpu-power":{"$ref":"#/definitions/flag"},"require-power":{"$ref":"#/definitions/flag"},"gpus-per-worker":{"$ref":"#/definitions/gpus-per-worker"}}};
const schema29 = {"type":"string","enum":["none","dram"]};

function validate72(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data !== "string"){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema29.type,parentSchema:schema29,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(!((data === "none") || (data === "dram"))){
const err1 = {instancePath,schemaPath:"#/enum",keyword:"enum",params:{allowedValues: schema29.enum},schema:schema29.enum,parentSchema:schema29,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate72.errors = vErrors;
return errors === 0;
}

const schema30 = {"type":"object","required":["name"],"additionalProperties":false,"properties":{"name":{"$ref":"#/definitions/text"},"version":{"$ref":"#/definitions/version"}}};

function validate74(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.name === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "name"},schema:schema30.required,parentSchema:schema30,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 in data){
if(!((key0 === "name") || (key0 === "version"))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema30,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.name !== undefined){
if(!(validate47(data.name, {instancePath:instancePath+"/name",parentData:data,parentDataProperty:"name",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.version !== undefined){
if(!(validate49(data.version, {instancePath:instancePath+"/version",parentData:data,parentDataProperty:"version",rootData}))){
vErrors = vErrors === null ? validate49.errors : vErrors.concat(validate49.errors);
errors = vErrors.length;
}
}
}
else {
const err2 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema30.type,parentSchema:schema30,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
validate74.errors = vErrors;
return errors === 0;
}


function validate65(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.tp === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "tp"},schema:schema28.required,parentSchema:schema28,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data["kv-offloading"] === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "kv-offloading"},schema:schema28.required,parentSchema:schema28,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
for(const key0 in data){
if(!(func2.call(schema28.properties, key0))){
const err2 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema28,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.tp !== undefined){
if(!(validate24(data.tp, {instancePath:instancePath+"/tp",parentData:data,parentDataProperty:"tp",rootData}))){
vErrors = vErrors === null ? validate24.errors : vErrors.concat(validate24.errors);
errors = vErrors.length;
}
}
if(data.pp !== undefined){
if(!(validate26(data.pp, {instancePath:instancePath+"/pp",parentData:data,parentDataProperty:"pp",rootData}))){
vErrors = vErrors === null ? validate26.errors : vErrors.concat(validate26.errors);
errors = vErrors.length;
}
}
if(data["dcp-size"] !== undefined){
if(!(validate28(data["dcp-size"], {instancePath:instancePath+"/dcp-size",parentData:data,parentDataProperty:"dcp-size",rootData}))){
vErrors = vErrors === null ? validate28.errors : vErrors.concat(validate28.errors);
errors = vErrors.length;
}
}
if(data["pcp-size"] !== undefined){
if(!(validate30(data["pcp-size"], {instancePath:instancePath+"/pcp-size",parentData:data,parentDataProperty:"pcp-size",rootData}))){
vErrors = vErrors === null ? validate30.errors : vErrors.concat(validate30.errors);
errors = vErrors.length;
}
}
if(data.ep !== undefined){
if(!(validate32(data.ep, {instancePath:instancePath+"/ep",parentData:data,parentDataProperty:"ep",rootData}))){
vErrors = vErrors === null ? validate32.errors : vErrors.concat(validate32.errors);
errors = vErrors.length;
}
}
if(data["dp-attn"] !== undefined){
if(!(validate34(data["dp-attn"], {instancePath:instancePath+"/dp-attn",parentData:data,parentDataProperty:"dp-attn",rootData}))){
vErrors = vErrors === null ? validate34.errors : vErrors.concat(validate34.errors);
errors = vErrors.length;
}
}
if(data["kv-offloading"] !== undefined){
if(!(validate72(data["kv-offloading"], {instancePath:instancePath+"/kv-offloading",parentData:data,parentDataProperty:"kv-offloading",rootData}))){
vErrors = vErrors === null ? validate72.errors : vErrors.concat(validate72.errors);
errors = vErrors.length;
}
}
if(data["kv-offload-backend"] !== undefined){
if(!(validate74(data["kv-offload-backend"], {instancePath:instancePath+"/kv-offload-backend",parentData:data,parentDataProperty:"kv-offload-backend",rootData}))){
vErrors = vErrors === null ? validate74.errors : vErrors.concat(validate74.errors);
errors = vErrors.length;
}
}
if(data["conc-list"] !== undefined){
if(!(validate36(data["conc-list"], {instancePath:instancePath+"/conc-list",parentData:data,parentDataProperty:"conc-list",rootData}))){
vErrors = vErrors === null ? validate36.errors : vErrors.concat(validate36.errors);
errors = vErrors.length;
}
}
if(data["conc-start"] !== undefined){
if(!(validate40(data["conc-start"], {instancePath:instancePath+"/conc-start",parentData:data,parentDataProperty:"conc-start",rootData}))){
vErrors = vErrors === null ? validate40.errors : vErrors.concat(validate40.errors);
errors = vErrors.length;
}
}
if(data["conc-end"] !== undefined){
if(!(validate42(data["conc-end"], {instancePath:instancePath+"/conc-end",parentData:data,parentDataProperty:"conc-end",rootData}))){
vErrors = vErrors === null ? validate42.errors : vErrors.concat(validate42.errors);
errors = vErrors.length;
}
}
if(data["spec-decoding"] !== undefined){
if(!(validate44(data["spec-decoding"], {instancePath:instancePath+"/spec-decoding",parentData:data,parentDataProperty:"spec-decoding",rootData}))){
vErrors = vErrors === null ? validate44.errors : vErrors.concat(validate44.errors);
errors = vErrors.length;
}
}
if(data.router !== undefined){
if(!(validate46(data.router, {instancePath:instancePath+"/router",parentData:data,parentDataProperty:"router",rootData}))){
vErrors = vErrors === null ? validate46.errors : vErrors.concat(validate46.errors);
errors = vErrors.length;
}
}
if(data["srt-recipe"] !== undefined){
if(!(validate52(data["srt-recipe"], {instancePath:instancePath+"/srt-recipe",parentData:data,parentDataProperty:"srt-recipe",rootData}))){
vErrors = vErrors === null ? validate52.errors : vErrors.concat(validate52.errors);
errors = vErrors.length;
}
}
if(data["eval-srt-recipe"] !== undefined){
if(!(validate54(data["eval-srt-recipe"], {instancePath:instancePath+"/eval-srt-recipe",parentData:data,parentDataProperty:"eval-srt-recipe",rootData}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
}
if(data.power !== undefined){
if(!(validate56(data.power, {instancePath:instancePath+"/power",parentData:data,parentDataProperty:"power",rootData}))){
vErrors = vErrors === null ? validate56.errors : vErrors.concat(validate56.errors);
errors = vErrors.length;
}
}
if(data["cpu-power"] !== undefined){
if(!(validate58(data["cpu-power"], {instancePath:instancePath+"/cpu-power",parentData:data,parentDataProperty:"cpu-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["require-power"] !== undefined){
if(!(validate58(data["require-power"], {instancePath:instancePath+"/require-power",parentData:data,parentDataProperty:"require-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["gpus-per-worker"] !== undefined){
if(!(validate61(data["gpus-per-worker"], {instancePath:instancePath+"/gpus-per-worker",parentData:data,parentDataProperty:"gpus-per-worker",rootData}))){
vErrors = vErrors === null ? validate61.errors : vErrors.concat(validate61.errors);
errors = vErrors.length;
}
}
}
else {
const err3 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema28.type,parentSchema:schema28,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
validate65.errors = vErrors;
return errors === 0;
}

const schema31 = {"type":"object","additionalProperties":false,"properties":{"prefill":{"$ref":"#/definitions/worker"},"decode":{"$ref":"#/definitions/worker"},"worker":{"$ref":"#/definitions/sole-worker"},"num-nodes":{"$ref":"#/definitions/num-nodes"},"kv-p2p-transfer":{"$ref":"#/definitions/kv-p2p-transfer"},"conc-list":{"$ref":"#/definitions/conc-list"},"conc-start":{"$ref":"#/definitions/conc-start"},"conc-end":{"$ref":"#/definitions/conc-end"},"spec-decoding":{"$ref":"#/definitions/spec-decoding"},"router":{"$ref":"#/definitions/router"},"srt-recipe":{"$ref":"#/definitions/srt-recipe"},"eval-srt-recipe":{"$ref":"#/definitions/eval-srt-recipe"},"power":{"$ref":"#/definitions/power"},"cpu-power":{"$ref":"#/definitions/flag"},"require-power":{"$ref":"#/definitions/flag"}}};
const schema32 = {"type":"object","required":["num-worker","tp","ep","dp-attn"],"additionalProperties":false,"properties":{"num-worker":{"$ref":"#/definitions/num-worker"},"tp":{"$ref":"#/definitions/tp"},"pp":{"$ref":"#/definitions/pp"},"dcp-size":{"$ref":"#/definitions/dcp-size"},"pcp-size":{"$ref":"#/definitions/pcp-size"},"ep":{"$ref":"#/definitions/ep"},"dp-attn":{"$ref":"#/definitions/dp-attn"},"additional-settings":{"$ref":"#/definitions/additional-settings"},"hardware":{"$ref":"#/definitions/hardware"},"gpus-per-worker":{"$ref":"#/definitions/gpus-per-worker"},"dwdp-size":{"$ref":"#/definitions/dwdp-size"}}};
const schema33 = {"type":"integer","minimum":0,"maximum":2147483647};

function validate92(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema33.type,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 0 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0},schema:0,parentSchema:schema33,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate92.errors = vErrors;
return errors === 0;
}

const schema34 = {"type":"array","items":{"type":"string"}};

function validate100(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(Array.isArray(data)){
const len0 = data.length;
for(let i0=0; i0<len0; i0++){
let data0 = data[i0];
if(typeof data0 !== "string"){
const err0 = {instancePath:instancePath+"/" + i0,schemaPath:"#/items/type",keyword:"type",params:{type: "string"},schema:schema34.items.type,parentSchema:schema34.items,data:data0};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "array"},schema:schema34.type,parentSchema:schema34,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate100.errors = vErrors;
return errors === 0;
}


function validate102(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema21.type,parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate102.errors = vErrors;
return errors === 0;
}


function validate105(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate105.errors = vErrors;
return errors === 0;
}


function validate91(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["num-worker"] === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "num-worker"},schema:schema32.required,parentSchema:schema32,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data.tp === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "tp"},schema:schema32.required,parentSchema:schema32,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data.ep === undefined){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "ep"},schema:schema32.required,parentSchema:schema32,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
if(data["dp-attn"] === undefined){
const err3 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "dp-attn"},schema:schema32.required,parentSchema:schema32,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
for(const key0 in data){
if(!(func2.call(schema32.properties, key0))){
const err4 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema32,data};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data["num-worker"] !== undefined){
if(!(validate92(data["num-worker"], {instancePath:instancePath+"/num-worker",parentData:data,parentDataProperty:"num-worker",rootData}))){
vErrors = vErrors === null ? validate92.errors : vErrors.concat(validate92.errors);
errors = vErrors.length;
}
}
if(data.tp !== undefined){
if(!(validate24(data.tp, {instancePath:instancePath+"/tp",parentData:data,parentDataProperty:"tp",rootData}))){
vErrors = vErrors === null ? validate24.errors : vErrors.concat(validate24.errors);
errors = vErrors.length;
}
}
if(data.pp !== undefined){
if(!(validate26(data.pp, {instancePath:instancePath+"/pp",parentData:data,parentDataProperty:"pp",rootData}))){
vErrors = vErrors === null ? validate26.errors : vErrors.concat(validate26.errors);
errors = vErrors.length;
}
}
if(data["dcp-size"] !== undefined){
if(!(validate28(data["dcp-size"], {instancePath:instancePath+"/dcp-size",parentData:data,parentDataProperty:"dcp-size",rootData}))){
vErrors = vErrors === null ? validate28.errors : vErrors.concat(validate28.errors);
errors = vErrors.length;
}
}
if(data["pcp-size"] !== undefined){
if(!(validate30(data["pcp-size"], {instancePath:instancePath+"/pcp-size",parentData:data,parentDataProperty:"pcp-size",rootData}))){
vErrors = vErrors === null ? validate30.errors : vErrors.concat(validate30.errors);
errors = vErrors.length;
}
}
if(data.ep !== undefined){
if(!(validate32(data.ep, {instancePath:instancePath+"/ep",parentData:data,parentDataProperty:"ep",rootData}))){
vErrors = vErrors === null ? validate32.errors : vErrors.concat(validate32.errors);
errors = vErrors.length;
}
}
if(data["dp-attn"] !== undefined){
if(!(validate34(data["dp-attn"], {instancePath:instancePath+"/dp-attn",parentData:data,parentDataProperty:"dp-attn",rootData}))){
vErrors = vErrors === null ? validate34.errors : vErrors.concat(validate34.errors);
errors = vErrors.length;
}
}
if(data["additional-settings"] !== undefined){
if(!(validate100(data["additional-settings"], {instancePath:instancePath+"/additional-settings",parentData:data,parentDataProperty:"additional-settings",rootData}))){
vErrors = vErrors === null ? validate100.errors : vErrors.concat(validate100.errors);
errors = vErrors.length;
}
}
if(data.hardware !== undefined){
if(!(validate102(data.hardware, {instancePath:instancePath+"/hardware",parentData:data,parentDataProperty:"hardware",rootData}))){
vErrors = vErrors === null ? validate102.errors : vErrors.concat(validate102.errors);
errors = vErrors.length;
}
}
if(data["gpus-per-worker"] !== undefined){
if(!(validate61(data["gpus-per-worker"], {instancePath:instancePath+"/gpus-per-worker",parentData:data,parentDataProperty:"gpus-per-worker",rootData}))){
vErrors = vErrors === null ? validate61.errors : vErrors.concat(validate61.errors);
errors = vErrors.length;
}
}
if(data["dwdp-size"] !== undefined){
if(!(validate105(data["dwdp-size"], {instancePath:instancePath+"/dwdp-size",parentData:data,parentDataProperty:"dwdp-size",rootData}))){
vErrors = vErrors === null ? validate105.errors : vErrors.concat(validate105.errors);
errors = vErrors.length;
}
}
}
else {
const err5 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema32.type,parentSchema:schema32,data};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
validate91.errors = vErrors;
return errors === 0;
}

const schema37 = {"type":"object","required":["tp","ep","dp-attn"],"additionalProperties":false,"properties":{"num-worker":{"$ref":"#/definitions/num-worker"},"tp":{"$ref":"#/definitions/tp"},"pp":{"$ref":"#/definitions/pp"},"dcp-size":{"$ref":"#/definitions/dcp-size"},"pcp-size":{"$ref":"#/definitions/pcp-size"},"ep":{"$ref":"#/definitions/ep"},"dp-attn":{"$ref":"#/definitions/dp-attn"},"additional-settings":{"$ref":"#/definitions/additional-settings"},"hardware":{"$ref":"#/definitions/hardware"},"gpus-per-worker":{"$ref":"#/definitions/gpus-per-worker"},"dwdp-size":{"$ref":"#/definitions/dwdp-size"}}};

function validate109(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.tp === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "tp"},schema:schema37.required,parentSchema:schema37,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data.ep === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "ep"},schema:schema37.required,parentSchema:schema37,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data["dp-attn"] === undefined){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "dp-attn"},schema:schema37.required,parentSchema:schema37,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 in data){
if(!(func2.call(schema37.properties, key0))){
const err3 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema37,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data["num-worker"] !== undefined){
if(!(validate92(data["num-worker"], {instancePath:instancePath+"/num-worker",parentData:data,parentDataProperty:"num-worker",rootData}))){
vErrors = vErrors === null ? validate92.errors : vErrors.concat(validate92.errors);
errors = vErrors.length;
}
}
if(data.tp !== undefined){
if(!(validate24(data.tp, {instancePath:instancePath+"/tp",parentData:data,parentDataProperty:"tp",rootData}))){
vErrors = vErrors === null ? validate24.errors : vErrors.concat(validate24.errors);
errors = vErrors.length;
}
}
if(data.pp !== undefined){
if(!(validate26(data.pp, {instancePath:instancePath+"/pp",parentData:data,parentDataProperty:"pp",rootData}))){
vErrors = vErrors === null ? validate26.errors : vErrors.concat(validate26.errors);
errors = vErrors.length;
}
}
if(data["dcp-size"] !== undefined){
if(!(validate28(data["dcp-size"], {instancePath:instancePath+"/dcp-size",parentData:data,parentDataProperty:"dcp-size",rootData}))){
vErrors = vErrors === null ? validate28.errors : vErrors.concat(validate28.errors);
errors = vErrors.length;
}
}
if(data["pcp-size"] !== undefined){
if(!(validate30(data["pcp-size"], {instancePath:instancePath+"/pcp-size",parentData:data,parentDataProperty:"pcp-size",rootData}))){
vErrors = vErrors === null ? validate30.errors : vErrors.concat(validate30.errors);
errors = vErrors.length;
}
}
if(data.ep !== undefined){
if(!(validate32(data.ep, {instancePath:instancePath+"/ep",parentData:data,parentDataProperty:"ep",rootData}))){
vErrors = vErrors === null ? validate32.errors : vErrors.concat(validate32.errors);
errors = vErrors.length;
}
}
if(data["dp-attn"] !== undefined){
if(!(validate34(data["dp-attn"], {instancePath:instancePath+"/dp-attn",parentData:data,parentDataProperty:"dp-attn",rootData}))){
vErrors = vErrors === null ? validate34.errors : vErrors.concat(validate34.errors);
errors = vErrors.length;
}
}
if(data["additional-settings"] !== undefined){
if(!(validate100(data["additional-settings"], {instancePath:instancePath+"/additional-settings",parentData:data,parentDataProperty:"additional-settings",rootData}))){
vErrors = vErrors === null ? validate100.errors : vErrors.concat(validate100.errors);
errors = vErrors.length;
}
}
if(data.hardware !== undefined){
if(!(validate102(data.hardware, {instancePath:instancePath+"/hardware",parentData:data,parentDataProperty:"hardware",rootData}))){
vErrors = vErrors === null ? validate102.errors : vErrors.concat(validate102.errors);
errors = vErrors.length;
}
}
if(data["gpus-per-worker"] !== undefined){
if(!(validate61(data["gpus-per-worker"], {instancePath:instancePath+"/gpus-per-worker",parentData:data,parentDataProperty:"gpus-per-worker",rootData}))){
vErrors = vErrors === null ? validate61.errors : vErrors.concat(validate61.errors);
errors = vErrors.length;
}
}
if(data["dwdp-size"] !== undefined){
if(!(validate105(data["dwdp-size"], {instancePath:instancePath+"/dwdp-size",parentData:data,parentDataProperty:"dwdp-size",rootData}))){
vErrors = vErrors === null ? validate105.errors : vErrors.concat(validate105.errors);
errors = vErrors.length;
}
}
}
else {
const err4 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema37.type,parentSchema:schema37,data};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
validate109.errors = vErrors;
return errors === 0;
}


function validate122(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema9.type,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema9,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate122.errors = vErrors;
return errors === 0;
}


function validate124(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema21.type,parentSchema:schema21,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate124.errors = vErrors;
return errors === 0;
}


function validate90(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 in data){
if(!(func2.call(schema31.properties, key0))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.prefill !== undefined){
if(!(validate91(data.prefill, {instancePath:instancePath+"/prefill",parentData:data,parentDataProperty:"prefill",rootData}))){
vErrors = vErrors === null ? validate91.errors : vErrors.concat(validate91.errors);
errors = vErrors.length;
}
}
if(data.decode !== undefined){
if(!(validate91(data.decode, {instancePath:instancePath+"/decode",parentData:data,parentDataProperty:"decode",rootData}))){
vErrors = vErrors === null ? validate91.errors : vErrors.concat(validate91.errors);
errors = vErrors.length;
}
}
if(data.worker !== undefined){
if(!(validate109(data.worker, {instancePath:instancePath+"/worker",parentData:data,parentDataProperty:"worker",rootData}))){
vErrors = vErrors === null ? validate109.errors : vErrors.concat(validate109.errors);
errors = vErrors.length;
}
}
if(data["num-nodes"] !== undefined){
if(!(validate122(data["num-nodes"], {instancePath:instancePath+"/num-nodes",parentData:data,parentDataProperty:"num-nodes",rootData}))){
vErrors = vErrors === null ? validate122.errors : vErrors.concat(validate122.errors);
errors = vErrors.length;
}
}
if(data["kv-p2p-transfer"] !== undefined){
if(!(validate124(data["kv-p2p-transfer"], {instancePath:instancePath+"/kv-p2p-transfer",parentData:data,parentDataProperty:"kv-p2p-transfer",rootData}))){
vErrors = vErrors === null ? validate124.errors : vErrors.concat(validate124.errors);
errors = vErrors.length;
}
}
if(data["conc-list"] !== undefined){
if(!(validate36(data["conc-list"], {instancePath:instancePath+"/conc-list",parentData:data,parentDataProperty:"conc-list",rootData}))){
vErrors = vErrors === null ? validate36.errors : vErrors.concat(validate36.errors);
errors = vErrors.length;
}
}
if(data["conc-start"] !== undefined){
if(!(validate40(data["conc-start"], {instancePath:instancePath+"/conc-start",parentData:data,parentDataProperty:"conc-start",rootData}))){
vErrors = vErrors === null ? validate40.errors : vErrors.concat(validate40.errors);
errors = vErrors.length;
}
}
if(data["conc-end"] !== undefined){
if(!(validate42(data["conc-end"], {instancePath:instancePath+"/conc-end",parentData:data,parentDataProperty:"conc-end",rootData}))){
vErrors = vErrors === null ? validate42.errors : vErrors.concat(validate42.errors);
errors = vErrors.length;
}
}
if(data["spec-decoding"] !== undefined){
if(!(validate44(data["spec-decoding"], {instancePath:instancePath+"/spec-decoding",parentData:data,parentDataProperty:"spec-decoding",rootData}))){
vErrors = vErrors === null ? validate44.errors : vErrors.concat(validate44.errors);
errors = vErrors.length;
}
}
if(data.router !== undefined){
if(!(validate46(data.router, {instancePath:instancePath+"/router",parentData:data,parentDataProperty:"router",rootData}))){
vErrors = vErrors === null ? validate46.errors : vErrors.concat(validate46.errors);
errors = vErrors.length;
}
}
if(data["srt-recipe"] !== undefined){
if(!(validate52(data["srt-recipe"], {instancePath:instancePath+"/srt-recipe",parentData:data,parentDataProperty:"srt-recipe",rootData}))){
vErrors = vErrors === null ? validate52.errors : vErrors.concat(validate52.errors);
errors = vErrors.length;
}
}
if(data["eval-srt-recipe"] !== undefined){
if(!(validate54(data["eval-srt-recipe"], {instancePath:instancePath+"/eval-srt-recipe",parentData:data,parentDataProperty:"eval-srt-recipe",rootData}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
}
if(data.power !== undefined){
if(!(validate56(data.power, {instancePath:instancePath+"/power",parentData:data,parentDataProperty:"power",rootData}))){
vErrors = vErrors === null ? validate56.errors : vErrors.concat(validate56.errors);
errors = vErrors.length;
}
}
if(data["cpu-power"] !== undefined){
if(!(validate58(data["cpu-power"], {instancePath:instancePath+"/cpu-power",parentData:data,parentDataProperty:"cpu-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["require-power"] !== undefined){
if(!(validate58(data["require-power"], {instancePath:instancePath+"/require-power",parentData:data,parentDataProperty:"require-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema31.type,parentSchema:schema31,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate90.errors = vErrors;
return errors === 0;
}

const schema40 = {"type":"object","additionalProperties":false,"properties":{"prefill":{"$ref":"#/definitions/worker"},"decode":{"$ref":"#/definitions/worker"},"worker":{"$ref":"#/definitions/sole-worker"},"num-nodes":{"$ref":"#/definitions/num-nodes"},"kv-p2p-transfer":{"$ref":"#/definitions/kv-p2p-transfer"},"kv-offloading":{"$ref":"#/definitions/kv-offloading"},"kv-offload-backend":{"$ref":"#/definitions/kv-offload-backend"},"conc-list":{"$ref":"#/definitions/conc-list"},"conc-start":{"$ref":"#/definitions/conc-start"},"conc-end":{"$ref":"#/definitions/conc-end"},"spec-decoding":{"$ref":"#/definitions/spec-decoding"},"router":{"$ref":"#/definitions/router"},"srt-recipe":{"$ref":"#/definitions/srt-recipe"},"eval-srt-recipe":{"$ref":"#/definitions/eval-srt-recipe"},"power":{"$ref":"#/definitions/power"},"cpu-power":{"$ref":"#/definitions/flag"},"require-power":{"$ref":"#/definitions/flag"}}};

function validate138(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 in data){
if(!(func2.call(schema40.properties, key0))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema40,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.prefill !== undefined){
if(!(validate91(data.prefill, {instancePath:instancePath+"/prefill",parentData:data,parentDataProperty:"prefill",rootData}))){
vErrors = vErrors === null ? validate91.errors : vErrors.concat(validate91.errors);
errors = vErrors.length;
}
}
if(data.decode !== undefined){
if(!(validate91(data.decode, {instancePath:instancePath+"/decode",parentData:data,parentDataProperty:"decode",rootData}))){
vErrors = vErrors === null ? validate91.errors : vErrors.concat(validate91.errors);
errors = vErrors.length;
}
}
if(data.worker !== undefined){
if(!(validate109(data.worker, {instancePath:instancePath+"/worker",parentData:data,parentDataProperty:"worker",rootData}))){
vErrors = vErrors === null ? validate109.errors : vErrors.concat(validate109.errors);
errors = vErrors.length;
}
}
if(data["num-nodes"] !== undefined){
if(!(validate122(data["num-nodes"], {instancePath:instancePath+"/num-nodes",parentData:data,parentDataProperty:"num-nodes",rootData}))){
vErrors = vErrors === null ? validate122.errors : vErrors.concat(validate122.errors);
errors = vErrors.length;
}
}
if(data["kv-p2p-transfer"] !== undefined){
if(!(validate124(data["kv-p2p-transfer"], {instancePath:instancePath+"/kv-p2p-transfer",parentData:data,parentDataProperty:"kv-p2p-transfer",rootData}))){
vErrors = vErrors === null ? validate124.errors : vErrors.concat(validate124.errors);
errors = vErrors.length;
}
}
if(data["kv-offloading"] !== undefined){
if(!(validate72(data["kv-offloading"], {instancePath:instancePath+"/kv-offloading",parentData:data,parentDataProperty:"kv-offloading",rootData}))){
vErrors = vErrors === null ? validate72.errors : vErrors.concat(validate72.errors);
errors = vErrors.length;
}
}
if(data["kv-offload-backend"] !== undefined){
if(!(validate74(data["kv-offload-backend"], {instancePath:instancePath+"/kv-offload-backend",parentData:data,parentDataProperty:"kv-offload-backend",rootData}))){
vErrors = vErrors === null ? validate74.errors : vErrors.concat(validate74.errors);
errors = vErrors.length;
}
}
if(data["conc-list"] !== undefined){
if(!(validate36(data["conc-list"], {instancePath:instancePath+"/conc-list",parentData:data,parentDataProperty:"conc-list",rootData}))){
vErrors = vErrors === null ? validate36.errors : vErrors.concat(validate36.errors);
errors = vErrors.length;
}
}
if(data["conc-start"] !== undefined){
if(!(validate40(data["conc-start"], {instancePath:instancePath+"/conc-start",parentData:data,parentDataProperty:"conc-start",rootData}))){
vErrors = vErrors === null ? validate40.errors : vErrors.concat(validate40.errors);
errors = vErrors.length;
}
}
if(data["conc-end"] !== undefined){
if(!(validate42(data["conc-end"], {instancePath:instancePath+"/conc-end",parentData:data,parentDataProperty:"conc-end",rootData}))){
vErrors = vErrors === null ? validate42.errors : vErrors.concat(validate42.errors);
errors = vErrors.length;
}
}
if(data["spec-decoding"] !== undefined){
if(!(validate44(data["spec-decoding"], {instancePath:instancePath+"/spec-decoding",parentData:data,parentDataProperty:"spec-decoding",rootData}))){
vErrors = vErrors === null ? validate44.errors : vErrors.concat(validate44.errors);
errors = vErrors.length;
}
}
if(data.router !== undefined){
if(!(validate46(data.router, {instancePath:instancePath+"/router",parentData:data,parentDataProperty:"router",rootData}))){
vErrors = vErrors === null ? validate46.errors : vErrors.concat(validate46.errors);
errors = vErrors.length;
}
}
if(data["srt-recipe"] !== undefined){
if(!(validate52(data["srt-recipe"], {instancePath:instancePath+"/srt-recipe",parentData:data,parentDataProperty:"srt-recipe",rootData}))){
vErrors = vErrors === null ? validate52.errors : vErrors.concat(validate52.errors);
errors = vErrors.length;
}
}
if(data["eval-srt-recipe"] !== undefined){
if(!(validate54(data["eval-srt-recipe"], {instancePath:instancePath+"/eval-srt-recipe",parentData:data,parentDataProperty:"eval-srt-recipe",rootData}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
}
if(data.power !== undefined){
if(!(validate56(data.power, {instancePath:instancePath+"/power",parentData:data,parentDataProperty:"power",rootData}))){
vErrors = vErrors === null ? validate56.errors : vErrors.concat(validate56.errors);
errors = vErrors.length;
}
}
if(data["cpu-power"] !== undefined){
if(!(validate58(data["cpu-power"], {instancePath:instancePath+"/cpu-power",parentData:data,parentDataProperty:"cpu-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["require-power"] !== undefined){
if(!(validate58(data["require-power"], {instancePath:instancePath+"/require-power",parentData:data,parentDataProperty:"require-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema40.type,parentSchema:schema40,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate138.errors = vErrors;
return errors === 0;
}

const schema41 = {"type":"object","required":["isl","osl","search-space"],"additionalProperties":false,"properties":{"isl":{"$ref":"#/definitions/count"},"osl":{"$ref":"#/definitions/count"},"require-power":{"$ref":"#/definitions/flag"},"search-space":{"type":"array","minItems":1,"items":{"type":"object"}}}};

function validate166(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.isl === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "isl"},schema:schema41.required,parentSchema:schema41,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data.osl === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "osl"},schema:schema41.required,parentSchema:schema41,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data["search-space"] === undefined){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "search-space"},schema:schema41.required,parentSchema:schema41,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 in data){
if(!((((key0 === "isl") || (key0 === "osl")) || (key0 === "require-power")) || (key0 === "search-space"))){
const err3 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema41,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.isl !== undefined){
if(!(validate37(data.isl, {instancePath:instancePath+"/isl",parentData:data,parentDataProperty:"isl",rootData}))){
vErrors = vErrors === null ? validate37.errors : vErrors.concat(validate37.errors);
errors = vErrors.length;
}
}
if(data.osl !== undefined){
if(!(validate37(data.osl, {instancePath:instancePath+"/osl",parentData:data,parentDataProperty:"osl",rootData}))){
vErrors = vErrors === null ? validate37.errors : vErrors.concat(validate37.errors);
errors = vErrors.length;
}
}
if(data["require-power"] !== undefined){
if(!(validate58(data["require-power"], {instancePath:instancePath+"/require-power",parentData:data,parentDataProperty:"require-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["search-space"] !== undefined){
let data3 = data["search-space"];
if(Array.isArray(data3)){
if(data3.length < 1){
const err4 = {instancePath:instancePath+"/search-space",schemaPath:"#/properties/search-space/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema41.properties["search-space"],data:data3};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
const len0 = data3.length;
for(let i0=0; i0<len0; i0++){
let data4 = data3[i0];
if(!(data4 && typeof data4 == "object" && !Array.isArray(data4))){
const err5 = {instancePath:instancePath+"/search-space/" + i0,schemaPath:"#/properties/search-space/items/type",keyword:"type",params:{type: "object"},schema:schema41.properties["search-space"].items.type,parentSchema:schema41.properties["search-space"].items,data:data4};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
}
else {
const err6 = {instancePath:instancePath+"/search-space",schemaPath:"#/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema41.properties["search-space"].type,parentSchema:schema41.properties["search-space"],data:data3};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
}
else {
const err7 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema41.type,parentSchema:schema41,data};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
validate166.errors = vErrors;
return errors === 0;
}

const schema42 = {"type":"object","required":["search-space"],"additionalProperties":false,"properties":{"dram-utilization":{"type":"number","exclusiveMinimum":0,"maximum":1},"search-space":{"type":"array","minItems":1,"items":{"type":"object"}}}};

function validate171(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["search-space"] === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "search-space"},schema:schema42.required,parentSchema:schema42,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 in data){
if(!((key0 === "dram-utilization") || (key0 === "search-space"))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema42,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data["dram-utilization"] !== undefined){
let data0 = data["dram-utilization"];
if((typeof data0 == "number") && (isFinite(data0))){
if(data0 > 1 || isNaN(data0)){
const err2 = {instancePath:instancePath+"/dram-utilization",schemaPath:"#/properties/dram-utilization/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1},schema:1,parentSchema:schema42.properties["dram-utilization"],data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
if(data0 <= 0 || isNaN(data0)){
const err3 = {instancePath:instancePath+"/dram-utilization",schemaPath:"#/properties/dram-utilization/exclusiveMinimum",keyword:"exclusiveMinimum",params:{comparison: ">", limit: 0},schema:0,parentSchema:schema42.properties["dram-utilization"],data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
else {
const err4 = {instancePath:instancePath+"/dram-utilization",schemaPath:"#/properties/dram-utilization/type",keyword:"type",params:{type: "number"},schema:schema42.properties["dram-utilization"].type,parentSchema:schema42.properties["dram-utilization"],data:data0};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data["search-space"] !== undefined){
let data1 = data["search-space"];
if(Array.isArray(data1)){
if(data1.length < 1){
const err5 = {instancePath:instancePath+"/search-space",schemaPath:"#/properties/search-space/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema42.properties["search-space"],data:data1};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
const len0 = data1.length;
for(let i0=0; i0<len0; i0++){
let data2 = data1[i0];
if(!(data2 && typeof data2 == "object" && !Array.isArray(data2))){
const err6 = {instancePath:instancePath+"/search-space/" + i0,schemaPath:"#/properties/search-space/items/type",keyword:"type",params:{type: "object"},schema:schema42.properties["search-space"].items.type,parentSchema:schema42.properties["search-space"].items,data:data2};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
}
else {
const err7 = {instancePath:instancePath+"/search-space",schemaPath:"#/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema42.properties["search-space"].type,parentSchema:schema42.properties["search-space"],data:data1};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
}
else {
const err8 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema42.type,parentSchema:schema42,data};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
validate171.errors = vErrors;
return errors === 0;
}

const schema43 = {"type":"object","required":["spec","set","search-space"],"additionalProperties":false,"properties":{"spec":{"$ref":"#/definitions/text"},"set":{"$ref":"#/definitions/text"},"search-space":{"type":"array","minItems":1,"items":{"$ref":"#/definitions/video-row"}}}};
const schema44 = {"type":"object","required":["gpus","srt-recipe","conc-list"],"additionalProperties":false,"properties":{"gpus":{"$ref":"#/definitions/count"},"srt-recipe":{"$ref":"#/definitions/srt-recipe"},"conc-list":{"$ref":"#/definitions/conc-list"},"power":{"$ref":"#/definitions/power"},"cpu-power":{"$ref":"#/definitions/flag"},"require-power":{"$ref":"#/definitions/flag"}}};

function validate176(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.gpus === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "gpus"},schema:schema44.required,parentSchema:schema44,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data["srt-recipe"] === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "srt-recipe"},schema:schema44.required,parentSchema:schema44,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data["conc-list"] === undefined){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "conc-list"},schema:schema44.required,parentSchema:schema44,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 in data){
if(!((((((key0 === "gpus") || (key0 === "srt-recipe")) || (key0 === "conc-list")) || (key0 === "power")) || (key0 === "cpu-power")) || (key0 === "require-power"))){
const err3 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema44,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.gpus !== undefined){
if(!(validate37(data.gpus, {instancePath:instancePath+"/gpus",parentData:data,parentDataProperty:"gpus",rootData}))){
vErrors = vErrors === null ? validate37.errors : vErrors.concat(validate37.errors);
errors = vErrors.length;
}
}
if(data["srt-recipe"] !== undefined){
if(!(validate52(data["srt-recipe"], {instancePath:instancePath+"/srt-recipe",parentData:data,parentDataProperty:"srt-recipe",rootData}))){
vErrors = vErrors === null ? validate52.errors : vErrors.concat(validate52.errors);
errors = vErrors.length;
}
}
if(data["conc-list"] !== undefined){
if(!(validate36(data["conc-list"], {instancePath:instancePath+"/conc-list",parentData:data,parentDataProperty:"conc-list",rootData}))){
vErrors = vErrors === null ? validate36.errors : vErrors.concat(validate36.errors);
errors = vErrors.length;
}
}
if(data.power !== undefined){
if(!(validate56(data.power, {instancePath:instancePath+"/power",parentData:data,parentDataProperty:"power",rootData}))){
vErrors = vErrors === null ? validate56.errors : vErrors.concat(validate56.errors);
errors = vErrors.length;
}
}
if(data["cpu-power"] !== undefined){
if(!(validate58(data["cpu-power"], {instancePath:instancePath+"/cpu-power",parentData:data,parentDataProperty:"cpu-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
if(data["require-power"] !== undefined){
if(!(validate58(data["require-power"], {instancePath:instancePath+"/require-power",parentData:data,parentDataProperty:"require-power",rootData}))){
vErrors = vErrors === null ? validate58.errors : vErrors.concat(validate58.errors);
errors = vErrors.length;
}
}
}
else {
const err4 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema44.type,parentSchema:schema44,data};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
validate176.errors = vErrors;
return errors === 0;
}


function validate173(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.spec === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "spec"},schema:schema43.required,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data.set === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "set"},schema:schema43.required,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data["search-space"] === undefined){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "search-space"},schema:schema43.required,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 in data){
if(!(((key0 === "spec") || (key0 === "set")) || (key0 === "search-space"))){
const err3 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data.spec !== undefined){
if(!(validate47(data.spec, {instancePath:instancePath+"/spec",parentData:data,parentDataProperty:"spec",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.set !== undefined){
if(!(validate47(data.set, {instancePath:instancePath+"/set",parentData:data,parentDataProperty:"set",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data["search-space"] !== undefined){
let data2 = data["search-space"];
if(Array.isArray(data2)){
if(data2.length < 1){
const err4 = {instancePath:instancePath+"/search-space",schemaPath:"#/properties/search-space/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema43.properties["search-space"],data:data2};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
const len0 = data2.length;
for(let i0=0; i0<len0; i0++){
if(!(validate176(data2[i0], {instancePath:instancePath+"/search-space/" + i0,parentData:data2,parentDataProperty:i0,rootData}))){
vErrors = vErrors === null ? validate176.errors : vErrors.concat(validate176.errors);
errors = vErrors.length;
}
}
}
else {
const err5 = {instancePath:instancePath+"/search-space",schemaPath:"#/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema43.properties["search-space"].type,parentSchema:schema43.properties["search-space"],data:data2};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
}
else {
const err6 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema43.type,parentSchema:schema43,data};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
validate173.errors = vErrors;
return errors === 0;
}


function validate187(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
const _errs2 = errors;
let valid1 = true;
const _errs3 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((data.multinode === undefined) && (missing0 = "multinode")){
const err0 = {};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
else {
if(data.multinode !== undefined){
if(false !== data.multinode){
const err1 = {};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
}
var _valid0 = _errs3 === errors;
errors = _errs2;
if(vErrors !== null){
if(_errs2){
vErrors.length = _errs2;
}
else {
vErrors = null;
}
}
if(_valid0){
const _errs5 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["seq-len-configs"] !== undefined){
let data1 = data["seq-len-configs"];
if(Array.isArray(data1)){
const len0 = data1.length;
for(let i0=0; i0<len0; i0++){
let data2 = data1[i0];
if(data2 && typeof data2 == "object" && !Array.isArray(data2)){
if(data2["search-space"] !== undefined){
let data3 = data2["search-space"];
if(Array.isArray(data3)){
const len1 = data3.length;
for(let i1=0; i1<len1; i1++){
if(!(validate23(data3[i1], {instancePath:instancePath+"/seq-len-configs/" + i0+"/search-space/" + i1,parentData:data3,parentDataProperty:i1,rootData}))){
vErrors = vErrors === null ? validate23.errors : vErrors.concat(validate23.errors);
errors = vErrors.length;
}
}
}
else {
const err2 = {instancePath:instancePath+"/seq-len-configs/" + i0+"/search-space",schemaPath:"#/allOf/0/then/properties/seq-len-configs/items/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[0].then.properties["seq-len-configs"].items.properties["search-space"].type,parentSchema:schema7.allOf[0].then.properties["seq-len-configs"].items.properties["search-space"],data:data3};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
}
else {
const err3 = {instancePath:instancePath+"/seq-len-configs/" + i0,schemaPath:"#/allOf/0/then/properties/seq-len-configs/items/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[0].then.properties["seq-len-configs"].items.type,parentSchema:schema7.allOf[0].then.properties["seq-len-configs"].items,data:data2};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
}
else {
const err4 = {instancePath:instancePath+"/seq-len-configs",schemaPath:"#/allOf/0/then/properties/seq-len-configs/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[0].then.properties["seq-len-configs"].type,parentSchema:schema7.allOf[0].then.properties["seq-len-configs"],data:data1};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data.scenarios !== undefined){
let data5 = data.scenarios;
if(data5 && typeof data5 == "object" && !Array.isArray(data5)){
if(data5["fixed-seq-len"] !== undefined){
let data6 = data5["fixed-seq-len"];
if(Array.isArray(data6)){
const len2 = data6.length;
for(let i2=0; i2<len2; i2++){
let data7 = data6[i2];
if(data7 && typeof data7 == "object" && !Array.isArray(data7)){
if(data7["search-space"] !== undefined){
let data8 = data7["search-space"];
if(Array.isArray(data8)){
const len3 = data8.length;
for(let i3=0; i3<len3; i3++){
if(!(validate23(data8[i3], {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i2+"/search-space/" + i3,parentData:data8,parentDataProperty:i3,rootData}))){
vErrors = vErrors === null ? validate23.errors : vErrors.concat(validate23.errors);
errors = vErrors.length;
}
}
}
else {
const err5 = {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i2+"/search-space",schemaPath:"#/allOf/0/then/properties/scenarios/properties/fixed-seq-len/items/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[0].then.properties.scenarios.properties["fixed-seq-len"].items.properties["search-space"].type,parentSchema:schema7.allOf[0].then.properties.scenarios.properties["fixed-seq-len"].items.properties["search-space"],data:data8};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
}
else {
const err6 = {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i2,schemaPath:"#/allOf/0/then/properties/scenarios/properties/fixed-seq-len/items/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[0].then.properties.scenarios.properties["fixed-seq-len"].items.type,parentSchema:schema7.allOf[0].then.properties.scenarios.properties["fixed-seq-len"].items,data:data7};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
}
else {
const err7 = {instancePath:instancePath+"/scenarios/fixed-seq-len",schemaPath:"#/allOf/0/then/properties/scenarios/properties/fixed-seq-len/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[0].then.properties.scenarios.properties["fixed-seq-len"].type,parentSchema:schema7.allOf[0].then.properties.scenarios.properties["fixed-seq-len"],data:data6};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data5["agentic-coding"] !== undefined){
let data10 = data5["agentic-coding"];
if(Array.isArray(data10)){
const len4 = data10.length;
for(let i4=0; i4<len4; i4++){
let data11 = data10[i4];
if(data11 && typeof data11 == "object" && !Array.isArray(data11)){
if(data11["search-space"] !== undefined){
let data12 = data11["search-space"];
if(Array.isArray(data12)){
const len5 = data12.length;
for(let i5=0; i5<len5; i5++){
if(!(validate65(data12[i5], {instancePath:instancePath+"/scenarios/agentic-coding/" + i4+"/search-space/" + i5,parentData:data12,parentDataProperty:i5,rootData}))){
vErrors = vErrors === null ? validate65.errors : vErrors.concat(validate65.errors);
errors = vErrors.length;
}
}
}
else {
const err8 = {instancePath:instancePath+"/scenarios/agentic-coding/" + i4+"/search-space",schemaPath:"#/allOf/0/then/properties/scenarios/properties/agentic-coding/items/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[0].then.properties.scenarios.properties["agentic-coding"].items.properties["search-space"].type,parentSchema:schema7.allOf[0].then.properties.scenarios.properties["agentic-coding"].items.properties["search-space"],data:data12};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
}
else {
const err9 = {instancePath:instancePath+"/scenarios/agentic-coding/" + i4,schemaPath:"#/allOf/0/then/properties/scenarios/properties/agentic-coding/items/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[0].then.properties.scenarios.properties["agentic-coding"].items.type,parentSchema:schema7.allOf[0].then.properties.scenarios.properties["agentic-coding"].items,data:data11};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
}
else {
const err10 = {instancePath:instancePath+"/scenarios/agentic-coding",schemaPath:"#/allOf/0/then/properties/scenarios/properties/agentic-coding/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[0].then.properties.scenarios.properties["agentic-coding"].type,parentSchema:schema7.allOf[0].then.properties.scenarios.properties["agentic-coding"],data:data10};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
}
else {
const err11 = {instancePath:instancePath+"/scenarios",schemaPath:"#/allOf/0/then/properties/scenarios/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[0].then.properties.scenarios.type,parentSchema:schema7.allOf[0].then.properties.scenarios,data:data5};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
}
var _valid0 = _errs5 === errors;
valid1 = _valid0;
}
if(!valid1){
const err12 = {instancePath,schemaPath:"#/allOf/0/if",keyword:"if",params:{failingKeyword: "then"},schema:schema7.allOf[0].if,parentSchema:schema7.allOf[0],data};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
const _errs30 = errors;
let valid20 = true;
const _errs31 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing1;
if((data.multinode === undefined) && (missing1 = "multinode")){
const err13 = {};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
else {
if(data.multinode !== undefined){
if(true !== data.multinode){
const err14 = {};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
}
}
var _valid1 = _errs31 === errors;
errors = _errs30;
if(vErrors !== null){
if(_errs30){
vErrors.length = _errs30;
}
else {
vErrors = null;
}
}
if(_valid1){
const _errs33 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["seq-len-configs"] !== undefined){
let data15 = data["seq-len-configs"];
if(Array.isArray(data15)){
const len6 = data15.length;
for(let i6=0; i6<len6; i6++){
let data16 = data15[i6];
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
if(data16["search-space"] !== undefined){
let data17 = data16["search-space"];
if(Array.isArray(data17)){
const len7 = data17.length;
for(let i7=0; i7<len7; i7++){
if(!(validate90(data17[i7], {instancePath:instancePath+"/seq-len-configs/" + i6+"/search-space/" + i7,parentData:data17,parentDataProperty:i7,rootData}))){
vErrors = vErrors === null ? validate90.errors : vErrors.concat(validate90.errors);
errors = vErrors.length;
}
}
}
else {
const err15 = {instancePath:instancePath+"/seq-len-configs/" + i6+"/search-space",schemaPath:"#/allOf/1/then/properties/seq-len-configs/items/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[1].then.properties["seq-len-configs"].items.properties["search-space"].type,parentSchema:schema7.allOf[1].then.properties["seq-len-configs"].items.properties["search-space"],data:data17};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
}
else {
const err16 = {instancePath:instancePath+"/seq-len-configs/" + i6,schemaPath:"#/allOf/1/then/properties/seq-len-configs/items/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[1].then.properties["seq-len-configs"].items.type,parentSchema:schema7.allOf[1].then.properties["seq-len-configs"].items,data:data16};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
}
else {
const err17 = {instancePath:instancePath+"/seq-len-configs",schemaPath:"#/allOf/1/then/properties/seq-len-configs/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[1].then.properties["seq-len-configs"].type,parentSchema:schema7.allOf[1].then.properties["seq-len-configs"],data:data15};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data.scenarios !== undefined){
let data19 = data.scenarios;
if(data19 && typeof data19 == "object" && !Array.isArray(data19)){
if(data19["fixed-seq-len"] !== undefined){
let data20 = data19["fixed-seq-len"];
if(Array.isArray(data20)){
const len8 = data20.length;
for(let i8=0; i8<len8; i8++){
let data21 = data20[i8];
if(data21 && typeof data21 == "object" && !Array.isArray(data21)){
if(data21["search-space"] !== undefined){
let data22 = data21["search-space"];
if(Array.isArray(data22)){
const len9 = data22.length;
for(let i9=0; i9<len9; i9++){
if(!(validate90(data22[i9], {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i8+"/search-space/" + i9,parentData:data22,parentDataProperty:i9,rootData}))){
vErrors = vErrors === null ? validate90.errors : vErrors.concat(validate90.errors);
errors = vErrors.length;
}
}
}
else {
const err18 = {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i8+"/search-space",schemaPath:"#/allOf/1/then/properties/scenarios/properties/fixed-seq-len/items/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[1].then.properties.scenarios.properties["fixed-seq-len"].items.properties["search-space"].type,parentSchema:schema7.allOf[1].then.properties.scenarios.properties["fixed-seq-len"].items.properties["search-space"],data:data22};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
}
else {
const err19 = {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i8,schemaPath:"#/allOf/1/then/properties/scenarios/properties/fixed-seq-len/items/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[1].then.properties.scenarios.properties["fixed-seq-len"].items.type,parentSchema:schema7.allOf[1].then.properties.scenarios.properties["fixed-seq-len"].items,data:data21};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
}
else {
const err20 = {instancePath:instancePath+"/scenarios/fixed-seq-len",schemaPath:"#/allOf/1/then/properties/scenarios/properties/fixed-seq-len/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[1].then.properties.scenarios.properties["fixed-seq-len"].type,parentSchema:schema7.allOf[1].then.properties.scenarios.properties["fixed-seq-len"],data:data20};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
if(data19["agentic-coding"] !== undefined){
let data24 = data19["agentic-coding"];
if(Array.isArray(data24)){
const len10 = data24.length;
for(let i10=0; i10<len10; i10++){
let data25 = data24[i10];
if(data25 && typeof data25 == "object" && !Array.isArray(data25)){
if(data25["search-space"] !== undefined){
let data26 = data25["search-space"];
if(Array.isArray(data26)){
const len11 = data26.length;
for(let i11=0; i11<len11; i11++){
if(!(validate138(data26[i11], {instancePath:instancePath+"/scenarios/agentic-coding/" + i10+"/search-space/" + i11,parentData:data26,parentDataProperty:i11,rootData}))){
vErrors = vErrors === null ? validate138.errors : vErrors.concat(validate138.errors);
errors = vErrors.length;
}
}
}
else {
const err21 = {instancePath:instancePath+"/scenarios/agentic-coding/" + i10+"/search-space",schemaPath:"#/allOf/1/then/properties/scenarios/properties/agentic-coding/items/properties/search-space/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[1].then.properties.scenarios.properties["agentic-coding"].items.properties["search-space"].type,parentSchema:schema7.allOf[1].then.properties.scenarios.properties["agentic-coding"].items.properties["search-space"],data:data26};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
}
}
else {
const err22 = {instancePath:instancePath+"/scenarios/agentic-coding/" + i10,schemaPath:"#/allOf/1/then/properties/scenarios/properties/agentic-coding/items/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[1].then.properties.scenarios.properties["agentic-coding"].items.type,parentSchema:schema7.allOf[1].then.properties.scenarios.properties["agentic-coding"].items,data:data25};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
}
else {
const err23 = {instancePath:instancePath+"/scenarios/agentic-coding",schemaPath:"#/allOf/1/then/properties/scenarios/properties/agentic-coding/type",keyword:"type",params:{type: "array"},schema:schema7.allOf[1].then.properties.scenarios.properties["agentic-coding"].type,parentSchema:schema7.allOf[1].then.properties.scenarios.properties["agentic-coding"],data:data24};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
}
else {
const err24 = {instancePath:instancePath+"/scenarios",schemaPath:"#/allOf/1/then/properties/scenarios/type",keyword:"type",params:{type: "object"},schema:schema7.allOf[1].then.properties.scenarios.type,parentSchema:schema7.allOf[1].then.properties.scenarios,data:data19};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
}
var _valid1 = _errs33 === errors;
valid20 = _valid1;
}
if(!valid20){
const err25 = {instancePath,schemaPath:"#/allOf/1/if",keyword:"if",params:{failingKeyword: "then"},schema:schema7.allOf[1].if,parentSchema:schema7.allOf[1],data};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.image === undefined){
const err26 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "image"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
if(data.model === undefined){
const err27 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "model"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
if(data["model-prefix"] === undefined){
const err28 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "model-prefix"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
if(data.precision === undefined){
const err29 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "precision"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
if(data.framework === undefined){
const err30 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "framework"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
}
if(data.runner === undefined){
const err31 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "runner"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
if(data.multinode === undefined){
const err32 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "multinode"},schema:schema7.required,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err32];
}
else {
vErrors.push(err32);
}
errors++;
}
for(const key0 in data){
if(!(func2.call(schema7.properties, key0))){
const err33 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err33];
}
else {
vErrors.push(err33);
}
errors++;
}
}
if(data.image !== undefined){
if(!(validate47(data.image, {instancePath:instancePath+"/image",parentData:data,parentDataProperty:"image",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.model !== undefined){
if(!(validate47(data.model, {instancePath:instancePath+"/model",parentData:data,parentDataProperty:"model",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data["model-prefix"] !== undefined){
if(!(validate47(data["model-prefix"], {instancePath:instancePath+"/model-prefix",parentData:data,parentDataProperty:"model-prefix",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.precision !== undefined){
if(!(validate47(data.precision, {instancePath:instancePath+"/precision",parentData:data,parentDataProperty:"precision",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.framework !== undefined){
if(!(validate47(data.framework, {instancePath:instancePath+"/framework",parentData:data,parentDataProperty:"framework",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.runner !== undefined){
if(!(validate47(data.runner, {instancePath:instancePath+"/runner",parentData:data,parentDataProperty:"runner",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.multinode !== undefined){
let data34 = data.multinode;
if(typeof data34 !== "boolean"){
const err34 = {instancePath:instancePath+"/multinode",schemaPath:"#/properties/multinode/type",keyword:"type",params:{type: "boolean"},schema:schema7.properties.multinode.type,parentSchema:schema7.properties.multinode,data:data34};
if(vErrors === null){
vErrors = [err34];
}
else {
vErrors.push(err34);
}
errors++;
}
}
if(data.disagg !== undefined){
let data35 = data.disagg;
if(typeof data35 !== "boolean"){
const err35 = {instancePath:instancePath+"/disagg",schemaPath:"#/properties/disagg/type",keyword:"type",params:{type: "boolean"},schema:schema7.properties.disagg.type,parentSchema:schema7.properties.disagg,data:data35};
if(vErrors === null){
vErrors = [err35];
}
else {
vErrors.push(err35);
}
errors++;
}
}
if(data.router !== undefined){
if(!(validate46(data.router, {instancePath:instancePath+"/router",parentData:data,parentDataProperty:"router",rootData}))){
vErrors = vErrors === null ? validate46.errors : vErrors.concat(validate46.errors);
errors = vErrors.length;
}
}
if(data["kv-p2p-transfer"] !== undefined){
if(!(validate124(data["kv-p2p-transfer"], {instancePath:instancePath+"/kv-p2p-transfer",parentData:data,parentDataProperty:"kv-p2p-transfer",rootData}))){
vErrors = vErrors === null ? validate124.errors : vErrors.concat(validate124.errors);
errors = vErrors.length;
}
}
if(data["srt-recipe-dir"] !== undefined){
if(!(validate47(data["srt-recipe-dir"], {instancePath:instancePath+"/srt-recipe-dir",parentData:data,parentDataProperty:"srt-recipe-dir",rootData}))){
vErrors = vErrors === null ? validate47.errors : vErrors.concat(validate47.errors);
errors = vErrors.length;
}
}
if(data.scenarios !== undefined){
let data39 = data.scenarios;
if(data39 && typeof data39 == "object" && !Array.isArray(data39)){
for(const key1 in data39){
if(!(((key1 === "fixed-seq-len") || (key1 === "agentic-coding")) || (key1 === "video-generation"))){
const err36 = {instancePath:instancePath+"/scenarios",schemaPath:"#/properties/scenarios/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},schema:false,parentSchema:schema7.properties.scenarios,data:data39};
if(vErrors === null){
vErrors = [err36];
}
else {
vErrors.push(err36);
}
errors++;
}
}
if(data39["fixed-seq-len"] !== undefined){
let data40 = data39["fixed-seq-len"];
if(Array.isArray(data40)){
const len12 = data40.length;
for(let i12=0; i12<len12; i12++){
if(!(validate166(data40[i12], {instancePath:instancePath+"/scenarios/fixed-seq-len/" + i12,parentData:data40,parentDataProperty:i12,rootData}))){
vErrors = vErrors === null ? validate166.errors : vErrors.concat(validate166.errors);
errors = vErrors.length;
}
}
}
else {
const err37 = {instancePath:instancePath+"/scenarios/fixed-seq-len",schemaPath:"#/properties/scenarios/properties/fixed-seq-len/type",keyword:"type",params:{type: "array"},schema:schema7.properties.scenarios.properties["fixed-seq-len"].type,parentSchema:schema7.properties.scenarios.properties["fixed-seq-len"],data:data40};
if(vErrors === null){
vErrors = [err37];
}
else {
vErrors.push(err37);
}
errors++;
}
}
if(data39["agentic-coding"] !== undefined){
let data42 = data39["agentic-coding"];
if(Array.isArray(data42)){
const len13 = data42.length;
for(let i13=0; i13<len13; i13++){
if(!(validate171(data42[i13], {instancePath:instancePath+"/scenarios/agentic-coding/" + i13,parentData:data42,parentDataProperty:i13,rootData}))){
vErrors = vErrors === null ? validate171.errors : vErrors.concat(validate171.errors);
errors = vErrors.length;
}
}
}
else {
const err38 = {instancePath:instancePath+"/scenarios/agentic-coding",schemaPath:"#/properties/scenarios/properties/agentic-coding/type",keyword:"type",params:{type: "array"},schema:schema7.properties.scenarios.properties["agentic-coding"].type,parentSchema:schema7.properties.scenarios.properties["agentic-coding"],data:data42};
if(vErrors === null){
vErrors = [err38];
}
else {
vErrors.push(err38);
}
errors++;
}
}
if(data39["video-generation"] !== undefined){
let data44 = data39["video-generation"];
if(Array.isArray(data44)){
const len14 = data44.length;
for(let i14=0; i14<len14; i14++){
if(!(validate173(data44[i14], {instancePath:instancePath+"/scenarios/video-generation/" + i14,parentData:data44,parentDataProperty:i14,rootData}))){
vErrors = vErrors === null ? validate173.errors : vErrors.concat(validate173.errors);
errors = vErrors.length;
}
}
}
else {
const err39 = {instancePath:instancePath+"/scenarios/video-generation",schemaPath:"#/properties/scenarios/properties/video-generation/type",keyword:"type",params:{type: "array"},schema:schema7.properties.scenarios.properties["video-generation"].type,parentSchema:schema7.properties.scenarios.properties["video-generation"],data:data44};
if(vErrors === null){
vErrors = [err39];
}
else {
vErrors.push(err39);
}
errors++;
}
}
}
else {
const err40 = {instancePath:instancePath+"/scenarios",schemaPath:"#/properties/scenarios/type",keyword:"type",params:{type: "object"},schema:schema7.properties.scenarios.type,parentSchema:schema7.properties.scenarios,data:data39};
if(vErrors === null){
vErrors = [err40];
}
else {
vErrors.push(err40);
}
errors++;
}
}
if(data["seq-len-configs"] !== undefined){
let data46 = data["seq-len-configs"];
if(Array.isArray(data46)){
const len15 = data46.length;
for(let i15=0; i15<len15; i15++){
if(!(validate166(data46[i15], {instancePath:instancePath+"/seq-len-configs/" + i15,parentData:data46,parentDataProperty:i15,rootData}))){
vErrors = vErrors === null ? validate166.errors : vErrors.concat(validate166.errors);
errors = vErrors.length;
}
}
}
else {
const err41 = {instancePath:instancePath+"/seq-len-configs",schemaPath:"#/properties/seq-len-configs/type",keyword:"type",params:{type: "array"},schema:schema7.properties["seq-len-configs"].type,parentSchema:schema7.properties["seq-len-configs"],data:data46};
if(vErrors === null){
vErrors = [err41];
}
else {
vErrors.push(err41);
}
errors++;
}
}
}
else {
const err42 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema7.type,parentSchema:schema7,data};
if(vErrors === null){
vErrors = [err42];
}
else {
vErrors.push(err42);
}
errors++;
}
validate187.errors = vErrors;
return errors === 0;
}

export const changelogSchema = validate214;
const schema47 = {"type":"object","required":["config-keys","description","pr-link"],"additionalProperties":false,"properties":{"config-keys":{"description":"Keys to run. * and ? are wildcards.","type":["array","string"],"minItems":1,"pattern":"\\S","items":{"$ref":"#/definitions/text"}},"description":{"description":"What changed. Quote text that has \" #\" or \": \".","type":["array","string"],"minItems":1,"pattern":"\\S","items":{"type":"string"}},"pr-link":{"type":"string"},"scenario-type":{"type":"array","minItems":1,"items":{"type":"string","enum":["fixed-seq-len","agentic-coding","video-generation"]}},"evals-only":{"type":"boolean"},"all-evals":{"type":"boolean"},"no-evals":{"type":"boolean"},"append-only":{"type":"boolean"},"eval-min-prefill-ep":{"$ref":"#/definitions/count"},"retired":{"type":"boolean"}}};
const schema48 = {"type":"string","pattern":"\\S"};

function validate209(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema48,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema48.type,parentSchema:schema48,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate209.errors = vErrors;
return errors === 0;
}

const schema49 = {"type":"integer","minimum":1,"maximum":2147483647};

function validate211(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema49.type,parentSchema:schema49,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema49,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema49,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate211.errors = vErrors;
return errors === 0;
}


function validate214(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["config-keys"] === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "config-keys"},schema:schema47.required,parentSchema:schema47,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data.description === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "description"},schema:schema47.required,parentSchema:schema47,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data["pr-link"] === undefined){
const err2 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "pr-link"},schema:schema47.required,parentSchema:schema47,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
for(const key0 in data){
if(!(func2.call(schema47.properties, key0))){
const err3 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema47,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data["config-keys"] !== undefined){
let data0 = data["config-keys"];
if((!(Array.isArray(data0))) && (typeof data0 !== "string")){
const err4 = {instancePath:instancePath+"/config-keys",schemaPath:"#/properties/config-keys/type",keyword:"type",params:{type: schema47.properties["config-keys"].type},schema:schema47.properties["config-keys"].type,parentSchema:schema47.properties["config-keys"],data:data0};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
if(typeof data0 === "string"){
if(!pattern1.test(data0)){
const err5 = {instancePath:instancePath+"/config-keys",schemaPath:"#/properties/config-keys/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema47.properties["config-keys"],data:data0};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(Array.isArray(data0)){
if(data0.length < 1){
const err6 = {instancePath:instancePath+"/config-keys",schemaPath:"#/properties/config-keys/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema47.properties["config-keys"],data:data0};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
if(!(validate209(data0[i0], {instancePath:instancePath+"/config-keys/" + i0,parentData:data0,parentDataProperty:i0,rootData}))){
vErrors = vErrors === null ? validate209.errors : vErrors.concat(validate209.errors);
errors = vErrors.length;
}
}
}
}
if(data.description !== undefined){
let data2 = data.description;
if((!(Array.isArray(data2))) && (typeof data2 !== "string")){
const err7 = {instancePath:instancePath+"/description",schemaPath:"#/properties/description/type",keyword:"type",params:{type: schema47.properties.description.type},schema:schema47.properties.description.type,parentSchema:schema47.properties.description,data:data2};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
if(typeof data2 === "string"){
if(!pattern1.test(data2)){
const err8 = {instancePath:instancePath+"/description",schemaPath:"#/properties/description/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema47.properties.description,data:data2};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
if(Array.isArray(data2)){
if(data2.length < 1){
const err9 = {instancePath:instancePath+"/description",schemaPath:"#/properties/description/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema47.properties.description,data:data2};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
const len1 = data2.length;
for(let i1=0; i1<len1; i1++){
let data3 = data2[i1];
if(typeof data3 !== "string"){
const err10 = {instancePath:instancePath+"/description/" + i1,schemaPath:"#/properties/description/items/type",keyword:"type",params:{type: "string"},schema:schema47.properties.description.items.type,parentSchema:schema47.properties.description.items,data:data3};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
}
}
if(data["pr-link"] !== undefined){
let data4 = data["pr-link"];
if(typeof data4 !== "string"){
const err11 = {instancePath:instancePath+"/pr-link",schemaPath:"#/properties/pr-link/type",keyword:"type",params:{type: "string"},schema:schema47.properties["pr-link"].type,parentSchema:schema47.properties["pr-link"],data:data4};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data["scenario-type"] !== undefined){
let data5 = data["scenario-type"];
if(Array.isArray(data5)){
if(data5.length < 1){
const err12 = {instancePath:instancePath+"/scenario-type",schemaPath:"#/properties/scenario-type/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema47.properties["scenario-type"],data:data5};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
const len2 = data5.length;
for(let i2=0; i2<len2; i2++){
let data6 = data5[i2];
if(typeof data6 !== "string"){
const err13 = {instancePath:instancePath+"/scenario-type/" + i2,schemaPath:"#/properties/scenario-type/items/type",keyword:"type",params:{type: "string"},schema:schema47.properties["scenario-type"].items.type,parentSchema:schema47.properties["scenario-type"].items,data:data6};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
if(!(((data6 === "fixed-seq-len") || (data6 === "agentic-coding")) || (data6 === "video-generation"))){
const err14 = {instancePath:instancePath+"/scenario-type/" + i2,schemaPath:"#/properties/scenario-type/items/enum",keyword:"enum",params:{allowedValues: schema47.properties["scenario-type"].items.enum},schema:schema47.properties["scenario-type"].items.enum,parentSchema:schema47.properties["scenario-type"].items,data:data6};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
}
else {
const err15 = {instancePath:instancePath+"/scenario-type",schemaPath:"#/properties/scenario-type/type",keyword:"type",params:{type: "array"},schema:schema47.properties["scenario-type"].type,parentSchema:schema47.properties["scenario-type"],data:data5};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data["evals-only"] !== undefined){
let data7 = data["evals-only"];
if(typeof data7 !== "boolean"){
const err16 = {instancePath:instancePath+"/evals-only",schemaPath:"#/properties/evals-only/type",keyword:"type",params:{type: "boolean"},schema:schema47.properties["evals-only"].type,parentSchema:schema47.properties["evals-only"],data:data7};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data["all-evals"] !== undefined){
let data8 = data["all-evals"];
if(typeof data8 !== "boolean"){
const err17 = {instancePath:instancePath+"/all-evals",schemaPath:"#/properties/all-evals/type",keyword:"type",params:{type: "boolean"},schema:schema47.properties["all-evals"].type,parentSchema:schema47.properties["all-evals"],data:data8};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data["no-evals"] !== undefined){
let data9 = data["no-evals"];
if(typeof data9 !== "boolean"){
const err18 = {instancePath:instancePath+"/no-evals",schemaPath:"#/properties/no-evals/type",keyword:"type",params:{type: "boolean"},schema:schema47.properties["no-evals"].type,parentSchema:schema47.properties["no-evals"],data:data9};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
if(data["append-only"] !== undefined){
let data10 = data["append-only"];
if(typeof data10 !== "boolean"){
const err19 = {instancePath:instancePath+"/append-only",schemaPath:"#/properties/append-only/type",keyword:"type",params:{type: "boolean"},schema:schema47.properties["append-only"].type,parentSchema:schema47.properties["append-only"],data:data10};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
if(data["eval-min-prefill-ep"] !== undefined){
if(!(validate211(data["eval-min-prefill-ep"], {instancePath:instancePath+"/eval-min-prefill-ep",parentData:data,parentDataProperty:"eval-min-prefill-ep",rootData}))){
vErrors = vErrors === null ? validate211.errors : vErrors.concat(validate211.errors);
errors = vErrors.length;
}
}
if(data.retired !== undefined){
let data12 = data.retired;
if(typeof data12 !== "boolean"){
const err20 = {instancePath:instancePath+"/retired",schemaPath:"#/properties/retired/type",keyword:"type",params:{type: "boolean"},schema:schema47.properties.retired.type,parentSchema:schema47.properties.retired,data:data12};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
}
else {
const err21 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema47.type,parentSchema:schema47,data};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
validate214.errors = vErrors;
return errors === 0;
}

export const runnersSchema = validate217;
const schema51 = {"$schema":"http://json-schema.org/draft-07/schema#","title":"Runners file","type":"object","if":{"anyOf":[{"required":["labels"]},{"required":["hardware"]},{"required":["clusters"]}]},"then":{"$ref":"#/definitions/runners"},"else":{"$ref":"#/definitions/labels"},"definitions":{"runners":{"type":"object","required":["labels"],"additionalProperties":false,"properties":{"labels":{"$ref":"#/definitions/labels"},"hardware":{"type":"object","additionalProperties":{"$ref":"#/definitions/hardware"}},"clusters":{"type":"object","additionalProperties":{"type":"object","properties":{"available-cpu-dram-mib":{"$ref":"#/definitions/count"},"gpus-per-node":{"$ref":"#/definitions/count"}}}}}},"labels":{"type":"object","additionalProperties":{"type":"array","minItems":1,"items":{"$ref":"#/definitions/text"}}},"hardware":{"type":"object","required":["available-cpu-dram-mib","gpus-per-node"],"additionalProperties":false,"properties":{"available-cpu-dram-mib":{"$ref":"#/definitions/count"},"gpus-per-node":{"$ref":"#/definitions/count"}}},"count":{"type":"integer","minimum":1,"maximum":2147483647},"text":{"type":"string","pattern":"\\S"}}};
const schema52 = {"type":"object","required":["labels"],"additionalProperties":false,"properties":{"labels":{"$ref":"#/definitions/labels"},"hardware":{"type":"object","additionalProperties":{"$ref":"#/definitions/hardware"}},"clusters":{"type":"object","additionalProperties":{"type":"object","properties":{"available-cpu-dram-mib":{"$ref":"#/definitions/count"},"gpus-per-node":{"$ref":"#/definitions/count"}}}}}};
const schema53 = {"type":"object","additionalProperties":{"type":"array","minItems":1,"items":{"$ref":"#/definitions/text"}}};
const schema54 = {"type":"string","pattern":"\\S"};

function validate220(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema54,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema54.type,parentSchema:schema54,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate220.errors = vErrors;
return errors === 0;
}


function validate219(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 in data){
let data0 = data[key0];
if(Array.isArray(data0)){
if(data0.length < 1){
const err0 = {instancePath:instancePath+"/" + key0.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/additionalProperties/minItems",keyword:"minItems",params:{limit: 1},schema:1,parentSchema:schema53.additionalProperties,data:data0};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
if(!(validate220(data0[i0], {instancePath:instancePath+"/" + key0.replace(/~/g, "~0").replace(/\//g, "~1")+"/" + i0,parentData:data0,parentDataProperty:i0,rootData}))){
vErrors = vErrors === null ? validate220.errors : vErrors.concat(validate220.errors);
errors = vErrors.length;
}
}
}
else {
const err1 = {instancePath:instancePath+"/" + key0.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/additionalProperties/type",keyword:"type",params:{type: "array"},schema:schema53.additionalProperties.type,parentSchema:schema53.additionalProperties,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
else {
const err2 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema53.type,parentSchema:schema53,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
validate219.errors = vErrors;
return errors === 0;
}

const schema55 = {"type":"object","required":["available-cpu-dram-mib","gpus-per-node"],"additionalProperties":false,"properties":{"available-cpu-dram-mib":{"$ref":"#/definitions/count"},"gpus-per-node":{"$ref":"#/definitions/count"}}};
const schema56 = {"type":"integer","minimum":1,"maximum":2147483647};

function validate224(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(((typeof data == "number") && (!(data % 1) && !isNaN(data))) && (isFinite(data)))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "integer"},schema:schema56.type,parentSchema:schema56,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if((typeof data == "number") && (isFinite(data))){
if(data > 2147483647 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 2147483647},schema:2147483647,parentSchema:schema56,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(data < 1 || isNaN(data)){
const err2 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema56,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
validate224.errors = vErrors;
return errors === 0;
}


function validate223(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["available-cpu-dram-mib"] === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "available-cpu-dram-mib"},schema:schema55.required,parentSchema:schema55,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data["gpus-per-node"] === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "gpus-per-node"},schema:schema55.required,parentSchema:schema55,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
for(const key0 in data){
if(!((key0 === "available-cpu-dram-mib") || (key0 === "gpus-per-node"))){
const err2 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema55,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data["available-cpu-dram-mib"] !== undefined){
if(!(validate224(data["available-cpu-dram-mib"], {instancePath:instancePath+"/available-cpu-dram-mib",parentData:data,parentDataProperty:"available-cpu-dram-mib",rootData}))){
vErrors = vErrors === null ? validate224.errors : vErrors.concat(validate224.errors);
errors = vErrors.length;
}
}
if(data["gpus-per-node"] !== undefined){
if(!(validate224(data["gpus-per-node"], {instancePath:instancePath+"/gpus-per-node",parentData:data,parentDataProperty:"gpus-per-node",rootData}))){
vErrors = vErrors === null ? validate224.errors : vErrors.concat(validate224.errors);
errors = vErrors.length;
}
}
}
else {
const err3 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema55.type,parentSchema:schema55,data};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
validate223.errors = vErrors;
return errors === 0;
}


function validate218(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.labels === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "labels"},schema:schema52.required,parentSchema:schema52,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
for(const key0 in data){
if(!(((key0 === "labels") || (key0 === "hardware")) || (key0 === "clusters"))){
const err1 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema52,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(data.labels !== undefined){
if(!(validate219(data.labels, {instancePath:instancePath+"/labels",parentData:data,parentDataProperty:"labels",rootData}))){
vErrors = vErrors === null ? validate219.errors : vErrors.concat(validate219.errors);
errors = vErrors.length;
}
}
if(data.hardware !== undefined){
let data1 = data.hardware;
if(data1 && typeof data1 == "object" && !Array.isArray(data1)){
for(const key1 in data1){
if(!(validate223(data1[key1], {instancePath:instancePath+"/hardware/" + key1.replace(/~/g, "~0").replace(/\//g, "~1"),parentData:data1,parentDataProperty:key1,rootData}))){
vErrors = vErrors === null ? validate223.errors : vErrors.concat(validate223.errors);
errors = vErrors.length;
}
}
}
else {
const err2 = {instancePath:instancePath+"/hardware",schemaPath:"#/properties/hardware/type",keyword:"type",params:{type: "object"},schema:schema52.properties.hardware.type,parentSchema:schema52.properties.hardware,data:data1};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.clusters !== undefined){
let data3 = data.clusters;
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
for(const key2 in data3){
let data4 = data3[key2];
if(data4 && typeof data4 == "object" && !Array.isArray(data4)){
if(data4["available-cpu-dram-mib"] !== undefined){
if(!(validate224(data4["available-cpu-dram-mib"], {instancePath:instancePath+"/clusters/" + key2.replace(/~/g, "~0").replace(/\//g, "~1")+"/available-cpu-dram-mib",parentData:data4,parentDataProperty:"available-cpu-dram-mib",rootData}))){
vErrors = vErrors === null ? validate224.errors : vErrors.concat(validate224.errors);
errors = vErrors.length;
}
}
if(data4["gpus-per-node"] !== undefined){
if(!(validate224(data4["gpus-per-node"], {instancePath:instancePath+"/clusters/" + key2.replace(/~/g, "~0").replace(/\//g, "~1")+"/gpus-per-node",parentData:data4,parentDataProperty:"gpus-per-node",rootData}))){
vErrors = vErrors === null ? validate224.errors : vErrors.concat(validate224.errors);
errors = vErrors.length;
}
}
}
else {
const err3 = {instancePath:instancePath+"/clusters/" + key2.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/clusters/additionalProperties/type",keyword:"type",params:{type: "object"},schema:schema52.properties.clusters.additionalProperties.type,parentSchema:schema52.properties.clusters.additionalProperties,data:data4};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
}
else {
const err4 = {instancePath:instancePath+"/clusters",schemaPath:"#/properties/clusters/type",keyword:"type",params:{type: "object"},schema:schema52.properties.clusters.type,parentSchema:schema52.properties.clusters,data:data3};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
}
else {
const err5 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema52.type,parentSchema:schema52,data};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
validate218.errors = vErrors;
return errors === 0;
}


function validate217(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(data && typeof data == "object" && !Array.isArray(data))){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema51.type,parentSchema:schema51,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
const _errs1 = errors;
let valid0 = true;
const _errs2 = errors;
const _errs3 = errors;
let valid1 = false;
const _errs4 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((data.labels === undefined) && (missing0 = "labels")){
const err1 = {};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
var _valid1 = _errs4 === errors;
valid1 = valid1 || _valid1;
if(!valid1){
const _errs5 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing1;
if((data.hardware === undefined) && (missing1 = "hardware")){
const err2 = {};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
var _valid1 = _errs5 === errors;
valid1 = valid1 || _valid1;
if(!valid1){
const _errs6 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing2;
if((data.clusters === undefined) && (missing2 = "clusters")){
const err3 = {};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
var _valid1 = _errs6 === errors;
valid1 = valid1 || _valid1;
}
}
if(!valid1){
const err4 = {};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
else {
errors = _errs3;
if(vErrors !== null){
if(_errs3){
vErrors.length = _errs3;
}
else {
vErrors = null;
}
}
}
var _valid0 = _errs2 === errors;
errors = _errs1;
if(vErrors !== null){
if(_errs1){
vErrors.length = _errs1;
}
else {
vErrors = null;
}
}
let ifClause0;
if(_valid0){
const _errs7 = errors;
if(!(validate218(data, {instancePath,parentData,parentDataProperty,rootData}))){
vErrors = vErrors === null ? validate218.errors : vErrors.concat(validate218.errors);
errors = vErrors.length;
}
var _valid0 = _errs7 === errors;
valid0 = _valid0;
ifClause0 = "then";
}
else {
const _errs8 = errors;
if(!(validate219(data, {instancePath,parentData,parentDataProperty,rootData}))){
vErrors = vErrors === null ? validate219.errors : vErrors.concat(validate219.errors);
errors = vErrors.length;
}
var _valid0 = _errs8 === errors;
valid0 = _valid0;
ifClause0 = "else";
}
if(!valid0){
const err5 = {instancePath,schemaPath:"#/if",keyword:"if",params:{failingKeyword: ifClause0},schema:schema51.if,parentSchema:schema51,data};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
validate217.errors = vErrors;
return errors === 0;
}

export const prioritySchema = validate232;
const schema57 = {"$schema":"http://json-schema.org/draft-07/schema#","title":"Priority policy","type":"object","required":["version","base-score"],"additionalProperties":false,"properties":{"version":{"type":"integer","enum":[1]},"base-score":{"$ref":"#/definitions/score"},"adjustments":{"type":"object","additionalProperties":false,"properties":{"event":{"$ref":"#/definitions/scores"},"multi-node":{"$ref":"#/definitions/score"},"agentic":{"$ref":"#/definitions/score"},"eval-only":{"$ref":"#/definitions/score"},"precision":{"$ref":"#/definitions/scores"},"spec-decoding":{"$ref":"#/definitions/scores"},"framework-prefix":{"$ref":"#/definitions/scores"},"model-prefix":{"$ref":"#/definitions/scores"},"additional-node":{"$ref":"#/definitions/score"},"checklist-complete":{"$ref":"#/definitions/score"}}},"labels":{"type":"object","additionalProperties":false,"properties":{"skip-queue":{"type":"object","required":["name"],"additionalProperties":false,"properties":{"name":{"$ref":"#/definitions/text"}}},"checklist-complete":{"type":"object","required":["adjustment"],"additionalProperties":false,"properties":{"names":{"type":"array","items":{"$ref":"#/definitions/text"}},"adjustment":{"$ref":"#/definitions/score"}}},"patchwork":{"type":"object","required":["score"],"additionalProperties":false,"properties":{"names":{"type":"array","items":{"$ref":"#/definitions/text"}},"score":{"$ref":"#/definitions/score"},"waived-by":{"type":"array","items":{"$ref":"#/definitions/text"}}}}}},"patchwork-score":{"$ref":"#/definitions/score"}},"definitions":{"score":{"type":"number","minimum":-1000000,"maximum":1000000},"scores":{"type":"object","additionalProperties":{"$ref":"#/definitions/score"}},"text":{"type":"string","pattern":"\\S"}}};
const schema58 = {"type":"number","minimum":-1000000,"maximum":1000000};

function validate233(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if((typeof data == "number") && (isFinite(data))){
if(data > 1000000 || isNaN(data)){
const err0 = {instancePath,schemaPath:"#/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1000000},schema:1000000,parentSchema:schema58,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data < -1000000 || isNaN(data)){
const err1 = {instancePath,schemaPath:"#/minimum",keyword:"minimum",params:{comparison: ">=", limit: -1000000},schema:-1000000,parentSchema:schema58,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
else {
const err2 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "number"},schema:schema58.type,parentSchema:schema58,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
validate233.errors = vErrors;
return errors === 0;
}

const schema59 = {"type":"object","additionalProperties":{"$ref":"#/definitions/score"}};

function validate235(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 in data){
if(!(validate233(data[key0], {instancePath:instancePath+"/" + key0.replace(/~/g, "~0").replace(/\//g, "~1"),parentData:data,parentDataProperty:key0,rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
}
else {
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema59.type,parentSchema:schema59,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
validate235.errors = vErrors;
return errors === 0;
}

const schema60 = {"type":"string","pattern":"\\S"};

function validate247(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema60,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema60.type,parentSchema:schema60,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate247.errors = vErrors;
return errors === 0;
}


function validate232(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.version === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "version"},schema:schema57.required,parentSchema:schema57,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data["base-score"] === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "base-score"},schema:schema57.required,parentSchema:schema57,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
for(const key0 in data){
if(!(((((key0 === "version") || (key0 === "base-score")) || (key0 === "adjustments")) || (key0 === "labels")) || (key0 === "patchwork-score"))){
const err2 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema57,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.version !== undefined){
let data0 = data.version;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
const err3 = {instancePath:instancePath+"/version",schemaPath:"#/properties/version/type",keyword:"type",params:{type: "integer"},schema:schema57.properties.version.type,parentSchema:schema57.properties.version,data:data0};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
if(!(data0 === 1)){
const err4 = {instancePath:instancePath+"/version",schemaPath:"#/properties/version/enum",keyword:"enum",params:{allowedValues: schema57.properties.version.enum},schema:schema57.properties.version.enum,parentSchema:schema57.properties.version,data:data0};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data["base-score"] !== undefined){
if(!(validate233(data["base-score"], {instancePath:instancePath+"/base-score",parentData:data,parentDataProperty:"base-score",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
if(data.adjustments !== undefined){
let data2 = data.adjustments;
if(data2 && typeof data2 == "object" && !Array.isArray(data2)){
for(const key1 in data2){
if(!(func2.call(schema57.properties.adjustments.properties, key1))){
const err5 = {instancePath:instancePath+"/adjustments",schemaPath:"#/properties/adjustments/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},schema:false,parentSchema:schema57.properties.adjustments,data:data2};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data2.event !== undefined){
if(!(validate235(data2.event, {instancePath:instancePath+"/adjustments/event",parentData:data2,parentDataProperty:"event",rootData}))){
vErrors = vErrors === null ? validate235.errors : vErrors.concat(validate235.errors);
errors = vErrors.length;
}
}
if(data2["multi-node"] !== undefined){
if(!(validate233(data2["multi-node"], {instancePath:instancePath+"/adjustments/multi-node",parentData:data2,parentDataProperty:"multi-node",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
if(data2.agentic !== undefined){
if(!(validate233(data2.agentic, {instancePath:instancePath+"/adjustments/agentic",parentData:data2,parentDataProperty:"agentic",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
if(data2["eval-only"] !== undefined){
if(!(validate233(data2["eval-only"], {instancePath:instancePath+"/adjustments/eval-only",parentData:data2,parentDataProperty:"eval-only",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
if(data2.precision !== undefined){
if(!(validate235(data2.precision, {instancePath:instancePath+"/adjustments/precision",parentData:data2,parentDataProperty:"precision",rootData}))){
vErrors = vErrors === null ? validate235.errors : vErrors.concat(validate235.errors);
errors = vErrors.length;
}
}
if(data2["spec-decoding"] !== undefined){
if(!(validate235(data2["spec-decoding"], {instancePath:instancePath+"/adjustments/spec-decoding",parentData:data2,parentDataProperty:"spec-decoding",rootData}))){
vErrors = vErrors === null ? validate235.errors : vErrors.concat(validate235.errors);
errors = vErrors.length;
}
}
if(data2["framework-prefix"] !== undefined){
if(!(validate235(data2["framework-prefix"], {instancePath:instancePath+"/adjustments/framework-prefix",parentData:data2,parentDataProperty:"framework-prefix",rootData}))){
vErrors = vErrors === null ? validate235.errors : vErrors.concat(validate235.errors);
errors = vErrors.length;
}
}
if(data2["model-prefix"] !== undefined){
if(!(validate235(data2["model-prefix"], {instancePath:instancePath+"/adjustments/model-prefix",parentData:data2,parentDataProperty:"model-prefix",rootData}))){
vErrors = vErrors === null ? validate235.errors : vErrors.concat(validate235.errors);
errors = vErrors.length;
}
}
if(data2["additional-node"] !== undefined){
if(!(validate233(data2["additional-node"], {instancePath:instancePath+"/adjustments/additional-node",parentData:data2,parentDataProperty:"additional-node",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
if(data2["checklist-complete"] !== undefined){
if(!(validate233(data2["checklist-complete"], {instancePath:instancePath+"/adjustments/checklist-complete",parentData:data2,parentDataProperty:"checklist-complete",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
}
else {
const err6 = {instancePath:instancePath+"/adjustments",schemaPath:"#/properties/adjustments/type",keyword:"type",params:{type: "object"},schema:schema57.properties.adjustments.type,parentSchema:schema57.properties.adjustments,data:data2};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
if(data.labels !== undefined){
let data13 = data.labels;
if(data13 && typeof data13 == "object" && !Array.isArray(data13)){
for(const key2 in data13){
if(!(((key2 === "skip-queue") || (key2 === "checklist-complete")) || (key2 === "patchwork"))){
const err7 = {instancePath:instancePath+"/labels",schemaPath:"#/properties/labels/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},schema:false,parentSchema:schema57.properties.labels,data:data13};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data13["skip-queue"] !== undefined){
let data14 = data13["skip-queue"];
if(data14 && typeof data14 == "object" && !Array.isArray(data14)){
if(data14.name === undefined){
const err8 = {instancePath:instancePath+"/labels/skip-queue",schemaPath:"#/properties/labels/properties/skip-queue/required",keyword:"required",params:{missingProperty: "name"},schema:schema57.properties.labels.properties["skip-queue"].required,parentSchema:schema57.properties.labels.properties["skip-queue"],data:data14};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
for(const key3 in data14){
if(!(key3 === "name")){
const err9 = {instancePath:instancePath+"/labels/skip-queue",schemaPath:"#/properties/labels/properties/skip-queue/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key3},schema:false,parentSchema:schema57.properties.labels.properties["skip-queue"],data:data14};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
if(data14.name !== undefined){
if(!(validate247(data14.name, {instancePath:instancePath+"/labels/skip-queue/name",parentData:data14,parentDataProperty:"name",rootData}))){
vErrors = vErrors === null ? validate247.errors : vErrors.concat(validate247.errors);
errors = vErrors.length;
}
}
}
else {
const err10 = {instancePath:instancePath+"/labels/skip-queue",schemaPath:"#/properties/labels/properties/skip-queue/type",keyword:"type",params:{type: "object"},schema:schema57.properties.labels.properties["skip-queue"].type,parentSchema:schema57.properties.labels.properties["skip-queue"],data:data14};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
if(data13["checklist-complete"] !== undefined){
let data16 = data13["checklist-complete"];
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
if(data16.adjustment === undefined){
const err11 = {instancePath:instancePath+"/labels/checklist-complete",schemaPath:"#/properties/labels/properties/checklist-complete/required",keyword:"required",params:{missingProperty: "adjustment"},schema:schema57.properties.labels.properties["checklist-complete"].required,parentSchema:schema57.properties.labels.properties["checklist-complete"],data:data16};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
for(const key4 in data16){
if(!((key4 === "names") || (key4 === "adjustment"))){
const err12 = {instancePath:instancePath+"/labels/checklist-complete",schemaPath:"#/properties/labels/properties/checklist-complete/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key4},schema:false,parentSchema:schema57.properties.labels.properties["checklist-complete"],data:data16};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
if(data16.names !== undefined){
let data17 = data16.names;
if(Array.isArray(data17)){
const len0 = data17.length;
for(let i0=0; i0<len0; i0++){
if(!(validate247(data17[i0], {instancePath:instancePath+"/labels/checklist-complete/names/" + i0,parentData:data17,parentDataProperty:i0,rootData}))){
vErrors = vErrors === null ? validate247.errors : vErrors.concat(validate247.errors);
errors = vErrors.length;
}
}
}
else {
const err13 = {instancePath:instancePath+"/labels/checklist-complete/names",schemaPath:"#/properties/labels/properties/checklist-complete/properties/names/type",keyword:"type",params:{type: "array"},schema:schema57.properties.labels.properties["checklist-complete"].properties.names.type,parentSchema:schema57.properties.labels.properties["checklist-complete"].properties.names,data:data17};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data16.adjustment !== undefined){
if(!(validate233(data16.adjustment, {instancePath:instancePath+"/labels/checklist-complete/adjustment",parentData:data16,parentDataProperty:"adjustment",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
}
else {
const err14 = {instancePath:instancePath+"/labels/checklist-complete",schemaPath:"#/properties/labels/properties/checklist-complete/type",keyword:"type",params:{type: "object"},schema:schema57.properties.labels.properties["checklist-complete"].type,parentSchema:schema57.properties.labels.properties["checklist-complete"],data:data16};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
if(data13.patchwork !== undefined){
let data20 = data13.patchwork;
if(data20 && typeof data20 == "object" && !Array.isArray(data20)){
if(data20.score === undefined){
const err15 = {instancePath:instancePath+"/labels/patchwork",schemaPath:"#/properties/labels/properties/patchwork/required",keyword:"required",params:{missingProperty: "score"},schema:schema57.properties.labels.properties.patchwork.required,parentSchema:schema57.properties.labels.properties.patchwork,data:data20};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
for(const key5 in data20){
if(!(((key5 === "names") || (key5 === "score")) || (key5 === "waived-by"))){
const err16 = {instancePath:instancePath+"/labels/patchwork",schemaPath:"#/properties/labels/properties/patchwork/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key5},schema:false,parentSchema:schema57.properties.labels.properties.patchwork,data:data20};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data20.names !== undefined){
let data21 = data20.names;
if(Array.isArray(data21)){
const len1 = data21.length;
for(let i1=0; i1<len1; i1++){
if(!(validate247(data21[i1], {instancePath:instancePath+"/labels/patchwork/names/" + i1,parentData:data21,parentDataProperty:i1,rootData}))){
vErrors = vErrors === null ? validate247.errors : vErrors.concat(validate247.errors);
errors = vErrors.length;
}
}
}
else {
const err17 = {instancePath:instancePath+"/labels/patchwork/names",schemaPath:"#/properties/labels/properties/patchwork/properties/names/type",keyword:"type",params:{type: "array"},schema:schema57.properties.labels.properties.patchwork.properties.names.type,parentSchema:schema57.properties.labels.properties.patchwork.properties.names,data:data21};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data20.score !== undefined){
if(!(validate233(data20.score, {instancePath:instancePath+"/labels/patchwork/score",parentData:data20,parentDataProperty:"score",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
if(data20["waived-by"] !== undefined){
let data24 = data20["waived-by"];
if(Array.isArray(data24)){
const len2 = data24.length;
for(let i2=0; i2<len2; i2++){
if(!(validate247(data24[i2], {instancePath:instancePath+"/labels/patchwork/waived-by/" + i2,parentData:data24,parentDataProperty:i2,rootData}))){
vErrors = vErrors === null ? validate247.errors : vErrors.concat(validate247.errors);
errors = vErrors.length;
}
}
}
else {
const err18 = {instancePath:instancePath+"/labels/patchwork/waived-by",schemaPath:"#/properties/labels/properties/patchwork/properties/waived-by/type",keyword:"type",params:{type: "array"},schema:schema57.properties.labels.properties.patchwork.properties["waived-by"].type,parentSchema:schema57.properties.labels.properties.patchwork.properties["waived-by"],data:data24};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
}
else {
const err19 = {instancePath:instancePath+"/labels/patchwork",schemaPath:"#/properties/labels/properties/patchwork/type",keyword:"type",params:{type: "object"},schema:schema57.properties.labels.properties.patchwork.type,parentSchema:schema57.properties.labels.properties.patchwork,data:data20};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
}
else {
const err20 = {instancePath:instancePath+"/labels",schemaPath:"#/properties/labels/type",keyword:"type",params:{type: "object"},schema:schema57.properties.labels.type,parentSchema:schema57.properties.labels,data:data13};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
if(data["patchwork-score"] !== undefined){
if(!(validate233(data["patchwork-score"], {instancePath:instancePath+"/patchwork-score",parentData:data,parentDataProperty:"patchwork-score",rootData}))){
vErrors = vErrors === null ? validate233.errors : vErrors.concat(validate233.errors);
errors = vErrors.length;
}
}
}
else {
const err21 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema57.type,parentSchema:schema57,data};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
validate232.errors = vErrors;
return errors === 0;
}

export const settingsSchema = validate255;
const schema61 = {"$schema":"http://json-schema.org/draft-07/schema#","title":"Settings file","type":"object","additionalProperties":false,"properties":{"version":{"type":"integer","enum":[1]},"config-dir":{"$ref":"#/definitions/text"},"changelog-file":{"$ref":"#/definitions/text"},"runners-file":{"$ref":"#/definitions/text"},"priority-file":{"$ref":"#/definitions/text"},"extra-fields":{"type":"object","additionalProperties":false,"properties":{"config":{"$ref":"#/definitions/names"},"scenario":{"$ref":"#/definitions/names"},"row":{"$ref":"#/definitions/names"},"worker":{"$ref":"#/definitions/names"},"entry":{"$ref":"#/definitions/names"}}},"extra-values":{"type":"object","additionalProperties":false,"properties":{"spec-decoding":{"description":"Names in lower case, of letters, digits, _, . and -.","type":["array","string"],"pattern":"^[a-z][a-z0-9_.-]*$","items":{"description":"A name in lower case, of letters, digits, _, . and -.","type":"string","pattern":"^[a-z][a-z0-9_.-]*$"}}}},"rules":{"type":"object","additionalProperties":{"type":["string","boolean"],"enum":["error","warning","off",false]}},"launch-files":{"type":"object","additionalProperties":false,"properties":{"single-node":{"$ref":"#/definitions/names"},"agentic":{"$ref":"#/definitions/names"},"multi-node":{"$ref":"#/definitions/names"},"multi-node-agentic":{"$ref":"#/definitions/names"}}},"labels":{"type":"object","additionalProperties":false,"properties":{"sweep-enabled":{"$ref":"#/definitions/names"},"full-sweep-enabled":{"$ref":"#/definitions/names"},"full-sweep-fail-fast":{"$ref":"#/definitions/names"},"non-canary-full-sweep-enabled":{"$ref":"#/definitions/names"},"full-sweep-fail-fast-no-canary":{"$ref":"#/definitions/names"},"all-evals":{"$ref":"#/definitions/names"},"evals-only":{"$ref":"#/definitions/names"},"related":{"$ref":"#/definitions/names"}}},"max-jobs":{"type":"integer","minimum":1,"maximum":100000},"shared-files":{"$ref":"#/definitions/names"},"non-result-artifacts":{"$ref":"#/definitions/names"},"reuse-days":{"type":"integer","minimum":1,"maximum":400},"visualizer-url":{"description":"An http or https address with no query, or `none`.","type":"string","pattern":"^(none|https?://[\\w.:~%/\\[\\]-]+)$"},"contribution-template":{"$ref":"#/definitions/text"},"vendor-evals":{"type":"object","additionalProperties":{"if":{"type":"object"},"then":{"$ref":"#/definitions/suite"},"else":{"type":["string","boolean"],"enum":["off",false]}}}},"definitions":{"names":{"type":["array","string"],"pattern":"\\S","items":{"$ref":"#/definitions/text"}},"text":{"type":"string","pattern":"\\S"},"suite":{"type":"object","required":["eval-framework","eval-suite"],"additionalProperties":false,"properties":{"eval-framework":{"$ref":"#/definitions/text"},"eval-suite":{"type":"string"}}}}};
const schema62 = {"type":"string","pattern":"\\S"};

function validate256(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
const err0 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema62,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "string"},schema:schema62.type,parentSchema:schema62,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
validate256.errors = vErrors;
return errors === 0;
}

const schema63 = {"type":["array","string"],"pattern":"\\S","items":{"$ref":"#/definitions/text"}};

function validate261(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if((!(Array.isArray(data))) && (typeof data !== "string")){
const err0 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: schema63.type},schema:schema63.type,parentSchema:schema63,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(typeof data === "string"){
if(!pattern1.test(data)){
const err1 = {instancePath,schemaPath:"#/pattern",keyword:"pattern",params:{pattern: "\\S"},schema:"\\S",parentSchema:schema63,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
if(Array.isArray(data)){
const len0 = data.length;
for(let i0=0; i0<len0; i0++){
if(!(validate256(data[i0], {instancePath:instancePath+"/" + i0,parentData:data,parentDataProperty:i0,rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
}
validate261.errors = vErrors;
return errors === 0;
}

const schema64 = {"type":"object","required":["eval-framework","eval-suite"],"additionalProperties":false,"properties":{"eval-framework":{"$ref":"#/definitions/text"},"eval-suite":{"type":"string"}}};

function validate283(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["eval-framework"] === undefined){
const err0 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "eval-framework"},schema:schema64.required,parentSchema:schema64,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(data["eval-suite"] === undefined){
const err1 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "eval-suite"},schema:schema64.required,parentSchema:schema64,data};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
for(const key0 in data){
if(!((key0 === "eval-framework") || (key0 === "eval-suite"))){
const err2 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema64,data};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data["eval-framework"] !== undefined){
if(!(validate256(data["eval-framework"], {instancePath:instancePath+"/eval-framework",parentData:data,parentDataProperty:"eval-framework",rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
if(data["eval-suite"] !== undefined){
let data1 = data["eval-suite"];
if(typeof data1 !== "string"){
const err3 = {instancePath:instancePath+"/eval-suite",schemaPath:"#/properties/eval-suite/type",keyword:"type",params:{type: "string"},schema:schema64.properties["eval-suite"].type,parentSchema:schema64.properties["eval-suite"],data:data1};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
}
else {
const err4 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema64.type,parentSchema:schema64,data};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
validate283.errors = vErrors;
return errors === 0;
}

const pattern16 = new RegExp("^[a-z][a-z0-9_.-]*$", "u");
const pattern18 = new RegExp("^(none|https?://[\\w.:~%/\\[\\]-]+)$", "u");

function validate255(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(data && typeof data == "object" && !Array.isArray(data)){
for(const key0 in data){
if(!(func2.call(schema61.properties, key0))){
const err0 = {instancePath,schemaPath:"#/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key0},schema:false,parentSchema:schema61,data};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
if(data.version !== undefined){
let data0 = data.version;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
const err1 = {instancePath:instancePath+"/version",schemaPath:"#/properties/version/type",keyword:"type",params:{type: "integer"},schema:schema61.properties.version.type,parentSchema:schema61.properties.version,data:data0};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
if(!(data0 === 1)){
const err2 = {instancePath:instancePath+"/version",schemaPath:"#/properties/version/enum",keyword:"enum",params:{allowedValues: schema61.properties.version.enum},schema:schema61.properties.version.enum,parentSchema:schema61.properties.version,data:data0};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data["config-dir"] !== undefined){
if(!(validate256(data["config-dir"], {instancePath:instancePath+"/config-dir",parentData:data,parentDataProperty:"config-dir",rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
if(data["changelog-file"] !== undefined){
if(!(validate256(data["changelog-file"], {instancePath:instancePath+"/changelog-file",parentData:data,parentDataProperty:"changelog-file",rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
if(data["runners-file"] !== undefined){
if(!(validate256(data["runners-file"], {instancePath:instancePath+"/runners-file",parentData:data,parentDataProperty:"runners-file",rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
if(data["priority-file"] !== undefined){
if(!(validate256(data["priority-file"], {instancePath:instancePath+"/priority-file",parentData:data,parentDataProperty:"priority-file",rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
if(data["extra-fields"] !== undefined){
let data5 = data["extra-fields"];
if(data5 && typeof data5 == "object" && !Array.isArray(data5)){
for(const key1 in data5){
if(!(((((key1 === "config") || (key1 === "scenario")) || (key1 === "row")) || (key1 === "worker")) || (key1 === "entry"))){
const err3 = {instancePath:instancePath+"/extra-fields",schemaPath:"#/properties/extra-fields/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key1},schema:false,parentSchema:schema61.properties["extra-fields"],data:data5};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
if(data5.config !== undefined){
if(!(validate261(data5.config, {instancePath:instancePath+"/extra-fields/config",parentData:data5,parentDataProperty:"config",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data5.scenario !== undefined){
if(!(validate261(data5.scenario, {instancePath:instancePath+"/extra-fields/scenario",parentData:data5,parentDataProperty:"scenario",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data5.row !== undefined){
if(!(validate261(data5.row, {instancePath:instancePath+"/extra-fields/row",parentData:data5,parentDataProperty:"row",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data5.worker !== undefined){
if(!(validate261(data5.worker, {instancePath:instancePath+"/extra-fields/worker",parentData:data5,parentDataProperty:"worker",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data5.entry !== undefined){
if(!(validate261(data5.entry, {instancePath:instancePath+"/extra-fields/entry",parentData:data5,parentDataProperty:"entry",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
}
else {
const err4 = {instancePath:instancePath+"/extra-fields",schemaPath:"#/properties/extra-fields/type",keyword:"type",params:{type: "object"},schema:schema61.properties["extra-fields"].type,parentSchema:schema61.properties["extra-fields"],data:data5};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
if(data["extra-values"] !== undefined){
let data11 = data["extra-values"];
if(data11 && typeof data11 == "object" && !Array.isArray(data11)){
for(const key2 in data11){
if(!(key2 === "spec-decoding")){
const err5 = {instancePath:instancePath+"/extra-values",schemaPath:"#/properties/extra-values/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key2},schema:false,parentSchema:schema61.properties["extra-values"],data:data11};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
if(data11["spec-decoding"] !== undefined){
let data12 = data11["spec-decoding"];
if((!(Array.isArray(data12))) && (typeof data12 !== "string")){
const err6 = {instancePath:instancePath+"/extra-values/spec-decoding",schemaPath:"#/properties/extra-values/properties/spec-decoding/type",keyword:"type",params:{type: schema61.properties["extra-values"].properties["spec-decoding"].type},schema:schema61.properties["extra-values"].properties["spec-decoding"].type,parentSchema:schema61.properties["extra-values"].properties["spec-decoding"],data:data12};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
if(typeof data12 === "string"){
if(!pattern16.test(data12)){
const err7 = {instancePath:instancePath+"/extra-values/spec-decoding",schemaPath:"#/properties/extra-values/properties/spec-decoding/pattern",keyword:"pattern",params:{pattern: "^[a-z][a-z0-9_.-]*$"},schema:"^[a-z][a-z0-9_.-]*$",parentSchema:schema61.properties["extra-values"].properties["spec-decoding"],data:data12};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(Array.isArray(data12)){
const len0 = data12.length;
for(let i0=0; i0<len0; i0++){
let data13 = data12[i0];
if(typeof data13 === "string"){
if(!pattern16.test(data13)){
const err8 = {instancePath:instancePath+"/extra-values/spec-decoding/" + i0,schemaPath:"#/properties/extra-values/properties/spec-decoding/items/pattern",keyword:"pattern",params:{pattern: "^[a-z][a-z0-9_.-]*$"},schema:"^[a-z][a-z0-9_.-]*$",parentSchema:schema61.properties["extra-values"].properties["spec-decoding"].items,data:data13};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
else {
const err9 = {instancePath:instancePath+"/extra-values/spec-decoding/" + i0,schemaPath:"#/properties/extra-values/properties/spec-decoding/items/type",keyword:"type",params:{type: "string"},schema:schema61.properties["extra-values"].properties["spec-decoding"].items.type,parentSchema:schema61.properties["extra-values"].properties["spec-decoding"].items,data:data13};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
}
}
}
else {
const err10 = {instancePath:instancePath+"/extra-values",schemaPath:"#/properties/extra-values/type",keyword:"type",params:{type: "object"},schema:schema61.properties["extra-values"].type,parentSchema:schema61.properties["extra-values"],data:data11};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
if(data.rules !== undefined){
let data14 = data.rules;
if(data14 && typeof data14 == "object" && !Array.isArray(data14)){
for(const key3 in data14){
let data15 = data14[key3];
if((typeof data15 !== "string") && (typeof data15 !== "boolean")){
const err11 = {instancePath:instancePath+"/rules/" + key3.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/rules/additionalProperties/type",keyword:"type",params:{type: schema61.properties.rules.additionalProperties.type},schema:schema61.properties.rules.additionalProperties.type,parentSchema:schema61.properties.rules.additionalProperties,data:data15};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
if(!((((data15 === "error") || (data15 === "warning")) || (data15 === "off")) || (data15 === false))){
const err12 = {instancePath:instancePath+"/rules/" + key3.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/rules/additionalProperties/enum",keyword:"enum",params:{allowedValues: schema61.properties.rules.additionalProperties.enum},schema:schema61.properties.rules.additionalProperties.enum,parentSchema:schema61.properties.rules.additionalProperties,data:data15};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
}
else {
const err13 = {instancePath:instancePath+"/rules",schemaPath:"#/properties/rules/type",keyword:"type",params:{type: "object"},schema:schema61.properties.rules.type,parentSchema:schema61.properties.rules,data:data14};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data["launch-files"] !== undefined){
let data16 = data["launch-files"];
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
for(const key4 in data16){
if(!((((key4 === "single-node") || (key4 === "agentic")) || (key4 === "multi-node")) || (key4 === "multi-node-agentic"))){
const err14 = {instancePath:instancePath+"/launch-files",schemaPath:"#/properties/launch-files/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key4},schema:false,parentSchema:schema61.properties["launch-files"],data:data16};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
if(data16["single-node"] !== undefined){
if(!(validate261(data16["single-node"], {instancePath:instancePath+"/launch-files/single-node",parentData:data16,parentDataProperty:"single-node",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data16.agentic !== undefined){
if(!(validate261(data16.agentic, {instancePath:instancePath+"/launch-files/agentic",parentData:data16,parentDataProperty:"agentic",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data16["multi-node"] !== undefined){
if(!(validate261(data16["multi-node"], {instancePath:instancePath+"/launch-files/multi-node",parentData:data16,parentDataProperty:"multi-node",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data16["multi-node-agentic"] !== undefined){
if(!(validate261(data16["multi-node-agentic"], {instancePath:instancePath+"/launch-files/multi-node-agentic",parentData:data16,parentDataProperty:"multi-node-agentic",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
}
else {
const err15 = {instancePath:instancePath+"/launch-files",schemaPath:"#/properties/launch-files/type",keyword:"type",params:{type: "object"},schema:schema61.properties["launch-files"].type,parentSchema:schema61.properties["launch-files"],data:data16};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data.labels !== undefined){
let data21 = data.labels;
if(data21 && typeof data21 == "object" && !Array.isArray(data21)){
for(const key5 in data21){
if(!((((((((key5 === "sweep-enabled") || (key5 === "full-sweep-enabled")) || (key5 === "full-sweep-fail-fast")) || (key5 === "non-canary-full-sweep-enabled")) || (key5 === "full-sweep-fail-fast-no-canary")) || (key5 === "all-evals")) || (key5 === "evals-only")) || (key5 === "related"))){
const err16 = {instancePath:instancePath+"/labels",schemaPath:"#/properties/labels/additionalProperties",keyword:"additionalProperties",params:{additionalProperty: key5},schema:false,parentSchema:schema61.properties.labels,data:data21};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data21["sweep-enabled"] !== undefined){
if(!(validate261(data21["sweep-enabled"], {instancePath:instancePath+"/labels/sweep-enabled",parentData:data21,parentDataProperty:"sweep-enabled",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21["full-sweep-enabled"] !== undefined){
if(!(validate261(data21["full-sweep-enabled"], {instancePath:instancePath+"/labels/full-sweep-enabled",parentData:data21,parentDataProperty:"full-sweep-enabled",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21["full-sweep-fail-fast"] !== undefined){
if(!(validate261(data21["full-sweep-fail-fast"], {instancePath:instancePath+"/labels/full-sweep-fail-fast",parentData:data21,parentDataProperty:"full-sweep-fail-fast",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21["non-canary-full-sweep-enabled"] !== undefined){
if(!(validate261(data21["non-canary-full-sweep-enabled"], {instancePath:instancePath+"/labels/non-canary-full-sweep-enabled",parentData:data21,parentDataProperty:"non-canary-full-sweep-enabled",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21["full-sweep-fail-fast-no-canary"] !== undefined){
if(!(validate261(data21["full-sweep-fail-fast-no-canary"], {instancePath:instancePath+"/labels/full-sweep-fail-fast-no-canary",parentData:data21,parentDataProperty:"full-sweep-fail-fast-no-canary",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21["all-evals"] !== undefined){
if(!(validate261(data21["all-evals"], {instancePath:instancePath+"/labels/all-evals",parentData:data21,parentDataProperty:"all-evals",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21["evals-only"] !== undefined){
if(!(validate261(data21["evals-only"], {instancePath:instancePath+"/labels/evals-only",parentData:data21,parentDataProperty:"evals-only",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data21.related !== undefined){
if(!(validate261(data21.related, {instancePath:instancePath+"/labels/related",parentData:data21,parentDataProperty:"related",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
}
else {
const err17 = {instancePath:instancePath+"/labels",schemaPath:"#/properties/labels/type",keyword:"type",params:{type: "object"},schema:schema61.properties.labels.type,parentSchema:schema61.properties.labels,data:data21};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
}
if(data["max-jobs"] !== undefined){
let data30 = data["max-jobs"];
if(!(((typeof data30 == "number") && (!(data30 % 1) && !isNaN(data30))) && (isFinite(data30)))){
const err18 = {instancePath:instancePath+"/max-jobs",schemaPath:"#/properties/max-jobs/type",keyword:"type",params:{type: "integer"},schema:schema61.properties["max-jobs"].type,parentSchema:schema61.properties["max-jobs"],data:data30};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
if((typeof data30 == "number") && (isFinite(data30))){
if(data30 > 100000 || isNaN(data30)){
const err19 = {instancePath:instancePath+"/max-jobs",schemaPath:"#/properties/max-jobs/maximum",keyword:"maximum",params:{comparison: "<=", limit: 100000},schema:100000,parentSchema:schema61.properties["max-jobs"],data:data30};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
if(data30 < 1 || isNaN(data30)){
const err20 = {instancePath:instancePath+"/max-jobs",schemaPath:"#/properties/max-jobs/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema61.properties["max-jobs"],data:data30};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
}
if(data["shared-files"] !== undefined){
if(!(validate261(data["shared-files"], {instancePath:instancePath+"/shared-files",parentData:data,parentDataProperty:"shared-files",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data["non-result-artifacts"] !== undefined){
if(!(validate261(data["non-result-artifacts"], {instancePath:instancePath+"/non-result-artifacts",parentData:data,parentDataProperty:"non-result-artifacts",rootData}))){
vErrors = vErrors === null ? validate261.errors : vErrors.concat(validate261.errors);
errors = vErrors.length;
}
}
if(data["reuse-days"] !== undefined){
let data33 = data["reuse-days"];
if(!(((typeof data33 == "number") && (!(data33 % 1) && !isNaN(data33))) && (isFinite(data33)))){
const err21 = {instancePath:instancePath+"/reuse-days",schemaPath:"#/properties/reuse-days/type",keyword:"type",params:{type: "integer"},schema:schema61.properties["reuse-days"].type,parentSchema:schema61.properties["reuse-days"],data:data33};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
if((typeof data33 == "number") && (isFinite(data33))){
if(data33 > 400 || isNaN(data33)){
const err22 = {instancePath:instancePath+"/reuse-days",schemaPath:"#/properties/reuse-days/maximum",keyword:"maximum",params:{comparison: "<=", limit: 400},schema:400,parentSchema:schema61.properties["reuse-days"],data:data33};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
if(data33 < 1 || isNaN(data33)){
const err23 = {instancePath:instancePath+"/reuse-days",schemaPath:"#/properties/reuse-days/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1},schema:1,parentSchema:schema61.properties["reuse-days"],data:data33};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
}
}
if(data["visualizer-url"] !== undefined){
let data34 = data["visualizer-url"];
if(typeof data34 === "string"){
if(!pattern18.test(data34)){
const err24 = {instancePath:instancePath+"/visualizer-url",schemaPath:"#/properties/visualizer-url/pattern",keyword:"pattern",params:{pattern: "^(none|https?://[\\w.:~%/\\[\\]-]+)$"},schema:"^(none|https?://[\\w.:~%/\\[\\]-]+)$",parentSchema:schema61.properties["visualizer-url"],data:data34};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
else {
const err25 = {instancePath:instancePath+"/visualizer-url",schemaPath:"#/properties/visualizer-url/type",keyword:"type",params:{type: "string"},schema:schema61.properties["visualizer-url"].type,parentSchema:schema61.properties["visualizer-url"],data:data34};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
if(data["contribution-template"] !== undefined){
if(!(validate256(data["contribution-template"], {instancePath:instancePath+"/contribution-template",parentData:data,parentDataProperty:"contribution-template",rootData}))){
vErrors = vErrors === null ? validate256.errors : vErrors.concat(validate256.errors);
errors = vErrors.length;
}
}
if(data["vendor-evals"] !== undefined){
let data36 = data["vendor-evals"];
if(data36 && typeof data36 == "object" && !Array.isArray(data36)){
for(const key6 in data36){
let data37 = data36[key6];
const _errs59 = errors;
let valid9 = true;
const _errs60 = errors;
if(!(data37 && typeof data37 == "object" && !Array.isArray(data37))){
const err26 = {};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
var _valid0 = _errs60 === errors;
errors = _errs59;
if(vErrors !== null){
if(_errs59){
vErrors.length = _errs59;
}
else {
vErrors = null;
}
}
let ifClause0;
if(_valid0){
const _errs62 = errors;
if(!(validate283(data37, {instancePath:instancePath+"/vendor-evals/" + key6.replace(/~/g, "~0").replace(/\//g, "~1"),parentData:data36,parentDataProperty:key6,rootData}))){
vErrors = vErrors === null ? validate283.errors : vErrors.concat(validate283.errors);
errors = vErrors.length;
}
var _valid0 = _errs62 === errors;
valid9 = _valid0;
ifClause0 = "then";
}
else {
const _errs63 = errors;
if((typeof data37 !== "string") && (typeof data37 !== "boolean")){
const err27 = {instancePath:instancePath+"/vendor-evals/" + key6.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/vendor-evals/additionalProperties/else/type",keyword:"type",params:{type: schema61.properties["vendor-evals"].additionalProperties.else.type},schema:schema61.properties["vendor-evals"].additionalProperties.else.type,parentSchema:schema61.properties["vendor-evals"].additionalProperties.else,data:data37};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
if(!((data37 === "off") || (data37 === false))){
const err28 = {instancePath:instancePath+"/vendor-evals/" + key6.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/vendor-evals/additionalProperties/else/enum",keyword:"enum",params:{allowedValues: schema61.properties["vendor-evals"].additionalProperties.else.enum},schema:schema61.properties["vendor-evals"].additionalProperties.else.enum,parentSchema:schema61.properties["vendor-evals"].additionalProperties.else,data:data37};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
var _valid0 = _errs63 === errors;
valid9 = _valid0;
ifClause0 = "else";
}
if(!valid9){
const err29 = {instancePath:instancePath+"/vendor-evals/" + key6.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/vendor-evals/additionalProperties/if",keyword:"if",params:{failingKeyword: ifClause0},schema:schema61.properties["vendor-evals"].additionalProperties.if,parentSchema:schema61.properties["vendor-evals"].additionalProperties,data:data37};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
}
}
else {
const err30 = {instancePath:instancePath+"/vendor-evals",schemaPath:"#/properties/vendor-evals/type",keyword:"type",params:{type: "object"},schema:schema61.properties["vendor-evals"].type,parentSchema:schema61.properties["vendor-evals"],data:data36};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
}
}
}
else {
const err31 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"},schema:schema61.type,parentSchema:schema61,data};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
validate255.errors = vErrors;
return errors === 0;
}
